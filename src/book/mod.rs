//! The mdBook side: directives, installing, building and serving.

mod expand;
