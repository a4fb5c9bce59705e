import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "site/"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**", "exercises/**", "*.mjs"], languageOptions: { globals: globals.node } },
];
