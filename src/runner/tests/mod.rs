#[cfg(target_os = "linux")]
mod forking;
mod machine;
mod preloading;
mod preparing;
mod projects;
mod running;

fn message(fault: &crate::referee::Fault) -> String {
    let templates = crate::files::builtin::templates_with(Default::default());
    fault.clone().worded(&templates).message
}
