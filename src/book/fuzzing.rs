//! Property tests of directives: where they stand, and what they say.

use std::path::Path;

use anyhow::bail;

use super::expand::{Expander, Expansion, Page};
use super::pyodide::Python;
use super::settings::Settings;
use super::splice::syntax::Directive;
use super::splice::{Scan, dialect};
use super::{Config, HtmlConfig};
use crate::tests::fuzzing::{assert_plain_refusal, fuzz, is_long_run};

const CHAPTERS: &[&str] = &[
    "# A {{#nim say 1}}\n\nText {{#nim say\n2}}. More\n{{#nim box}}\nafter\n",
    "- one\n  {{#nim box}}\n  two\n\n> 1. {{#nim say 3}}) x\n>    {{#nim box\n> a=\"}}\"}}\n",
    "```\n{{#nim box}}\n```\n`{{#nim say 4}}` \\{{#nim box}} <!-- {{#nim box}} -->\r\n",
    "<details>{{#nim box}}</details>\n\n| a | {{#nim say *5*}} |\n|---|---|\n\n[^1]: {{#nim box}}\n",
];

const DIRECTIVES: &[&str] = &[
    "ask number a\nprompt = 'Well?'\nanswer = '{nim-sum 3 5}'\nwrong = [{ answer = '8', why = 'No.' }]",
    "ask rule b\nprompt = 'Which?'\ngame = 'nim'\nnames = ['a', 'b']\nrange = [0, 9]\nanswer = 'a = b'",
    "ask order c\nprompt = 'How?'\nsteps = [{ text = 'x' }, { text = 'y' }, { text = 'z', after = [1] }]",
    "example nim 3 4 replies=\"1 1, 2 1\"",
    "example takeaway 9 max=3 + kayles 3",
    "play subtraction 9 set=1,3 title=Mine opponent=strong first=computer maths=on",
    "playground wythoff 3 5",
    "board silver-dollar 2 5 7",
    "working staircase 2 1 4",
    "table dawson to=9 show=grundy",
    "table strip 1 2 length=6 corners=3",
    "plot kayles to=30",
    "fill lasker to=6",
    "fill graph map=A:B,C/B:C/C",
    "invent octal 9 code=0.77 title=Mine",
    "invent graph A map=A:B,C/B:C/C",
    "exercises one-pile seed=7",
    "lab takeaway language=javascript seed=2",
    "math \\frac{1 + (M+1)}{i_2^3} \\oplus \\text{a b}",
    "value moves fibonacci 12 after=1,2",
    "value why half 9 misere",
    "value losing takeaway max=3 misere from=2 to=15",
    "value hard-piles fibonacci hurdle=obvious-move-fails to=20",
    "value differences nim to=5 / half to=5",
    "value period subtraction set=2,5",
    "value nim-sum 3 4 5",
    "value zeckendorf 99",
    "value powers 13",
    "value calc (23 - 1) % 4 ** 2 // 3",
];

#[test]
fn splicing_expands_each_directive_once_and_keeps_a_chapter_that_has_none() {
    fuzz("splicing", 10_000, CHAPTERS, |text, _| {
        let scan = Scan::of(text, dialect(&HtmlConfig::default()), |_| false);
        let expanded = scan.directives().count();
        let expand = |directive: &Directive| match directive.kind.as_str() {
            "say" => Ok(Expansion::Inline("☃".to_owned())),
            "box" => Ok(Expansion::Block("<div>\n☃\n</div>".to_owned())),
            _ => bail!("there is no such directive"),
        };
        match scan.splice(scan.directives().map(expand)) {
            Ok(spliced) if expanded == 0 => assert_eq!(spliced, text),
            Ok(spliced) => assert_eq!(spliced.matches('☃').count(), expanded),
            Err(problems) => {
                for problem in problems {
                    assert!(text[problem.at..].starts_with('{'));
                    assert_plain_refusal(problem.message);
                }
                return false;
            }
        }
        true
    });
}

#[test]
fn a_directive_gives_inert_markup_or_a_plain_refusal() {
    let nowhere = Path::new("no such folder");
    let settings = Settings::read(&Config::default(), nowhere, nowhere).unwrap();
    let expander = Expander::load(&settings, Python::public()).unwrap();
    let page = Page {
        path: "page.md".into(),
        title: "Page".into(),
        part: String::new(),
    };
    fuzz("directives", 1200, DIRECTIVES, |text, random| {
        let (kind, arguments) = text.split_once(' ').unwrap_or((text, ""));
        // Large numbers can take the solver to a limit, which costs a second or so.
        let is_small = text
            .split(|it: char| !it.is_ascii_digit())
            .all(|it| it.len() <= 2);
        let is_quick = (is_small && text.len() < 200) || kind == "math" || text.contains("calc");
        if !(is_quick || (is_long_run() && random.chance(1, 20))) {
            return false;
        }
        let directive = super::splice::syntax::Directive {
            span: 0..0,
            kind: kind.into(),
            arguments: arguments.replace('\n', " "),
            lines: arguments.into(),
        };
        let drafts = [expander.draft(&page, &directive)];
        match expander.finish(&page, drafts, &[], &mut 0).remove(0) {
            Ok(Expansion::Inline(words)) => {
                assert!(!words.contains('\n') && !words.contains("<script"))
            }
            Ok(Expansion::Block(html)) => assert!(!html.contains("<script>")),
            Err(error) => {
                assert_plain_refusal(error);
                return false;
            }
        }
        true
    });
}
