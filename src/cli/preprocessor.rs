pub fn main() -> std::process::ExitCode {
    super::finish(Ok(std::process::ExitCode::SUCCESS))
}
