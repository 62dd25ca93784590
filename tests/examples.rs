//! Keeps each `NAME.expanded.yaml` under `examples/` true, and acceptable to cfn-lint.
//!
//! After a deliberate change, `BLESS=1 cargo test --test examples` rewrites them. Read the difference before you commit it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;

const EXPANDED: &str = "expanded.yaml";

fn templates(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        // `sam build` leaves copies in `.aws-sam`, and the files in `shared` are only parts of templates.
        if path.is_dir() && !name.starts_with('.') && name != "shared" {
            found.extend(templates(&path));
        } else if name.ends_with(".yaml") && !name.ends_with(EXPANDED) && !name.ends_with(".before.yaml") {
            found.push(path);
        }
    }
    found
}

fn examples() -> Vec<PathBuf> {
    let examples = templates(Path::new("examples"));
    assert!(!examples.is_empty());
    examples
}

fn expansion(example: &Path, flags: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cfn-lists"));
    command.env_remove("AWS_REGION").env_remove("AWS_DEFAULT_REGION").arg("expand").arg(example).args(flags);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn each_example_has_its_expansion_beside_it_and_cfn_lint_accepts_that() {
    let mut kept = Vec::new();
    for example in examples() {
        let printed = expansion(&example, &["--region", "eu-west-1", "--account", "111122223333"]);
        let beside = example.with_extension(EXPANDED);
        if env::var_os("BLESS").is_some() {
            fs::write(&beside, &printed).unwrap();
        }
        assert!(
            fs::read_to_string(&beside).is_ok_and(|text| text == printed),
            "{} is not what the CLI prints: run `BLESS=1 cargo test --test examples` and read the difference",
            beside.display()
        );
        kept.push(beside);
    }

    let lint = Command::new("cfn-lint")
        .args(["--regions", "eu-west-1", "--"])
        .args(kept)
        .env("AWS_EC2_METADATA_DISABLED", "true")
        .env("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
        .envs([("AWS_ACCESS_KEY_ID", "dummy"), ("AWS_SECRET_ACCESS_KEY", "dummy")])
        .output()
        .expect("cfn-lint must be on PATH: `make test` puts it there");
    assert!(
        lint.status.success(),
        "{}{}",
        String::from_utf8_lossy(&lint.stdout),
        String::from_utf8_lossy(&lint.stderr)
    );
}

#[test]
fn the_first_example_needs_no_flags() {
    let printed = expansion(Path::new("examples/efs-mount-targets.yaml"), &[]);
    assert!(
        printed.contains("MountTargetSubnet0a1b2c3d:") && printed.contains("MountTargetSubnet4e5f6a7b:"),
        "{printed}"
    );
}

#[test]
fn the_adoption_of_the_module_is_proved() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cfn-lists"));
    command.current_dir("examples/modules").args(["diff", "payments.before.yaml", "payments.yaml"]);
    let printed = String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap();
    assert!(printed.contains("equivalent for every value"), "{printed}");
}
