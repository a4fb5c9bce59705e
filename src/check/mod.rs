//! Students' programs as real processes: finding, compiling and running them.
