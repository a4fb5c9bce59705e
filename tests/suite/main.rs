//! One test program, with a module for each feature.

mod preprocessor;
mod programs;
mod serve;
mod site;
mod support;
