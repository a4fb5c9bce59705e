//! One test program, with a module for each feature.

mod support;
