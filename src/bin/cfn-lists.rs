fn main() -> std::process::ExitCode {
    cfn_lists::cli::run()
}
