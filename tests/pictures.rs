//! Keeps the README's pictures true: each is drawn from what the CLI prints. `BLESS=1` draws them again.

use std::path::Path;
use std::{env, fs};

use assert_cmd::Command;

const FOLDER: &str = "docs/pictures";

fn check_picture(file: &str, arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cfn-lists"));
    command.current_dir(FOLDER).env_clear().env("CLICOLOR_FORCE", "1").args(arguments.split(' '));
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let drawn = anstyle_svg::Term::new().render_svg(&format!("$ cfn-lists {arguments}\n{}", printed.trim_end()));

    let path = Path::new(FOLDER).join(file);
    if env::var_os("BLESS").is_some() {
        fs::write(&path, &drawn).unwrap();
    }
    assert!(fs::read_to_string(&path).is_ok_and(|kept| kept == drawn), "{file} does not show this:\n{printed}");
}

#[test]
fn the_picture_of_an_error_is_what_check_prints() {
    check_picture("error.svg", "check services.yaml");
}

#[test]
fn the_picture_of_a_diff_is_what_diff_prints() {
    check_picture("diff.svg", "diff tables.yaml tables.yaml --old-parameter Names=orders,carts -p Names=orders,users");
}
