//! `-o`, and standard output.

use std::fs::{self, File};

use crate::{Folder, PLAIN, QUEUES, Run};

#[test]
fn a_file_is_created_or_replaced_and_nothing_else_is_left() {
    let folder = Folder::with(PLAIN).and("old", "a longer text ".repeat(100));
    for name in ["new", "old"] {
        assert_eq!(folder.run(&format!("expand t.yaml -o {name}")).succeeds().stdout, "");
        assert_eq!(folder.read(name), PLAIN);
    }
    assert_eq!(folder.run("expand t.yaml -o -").succeeds().stdout, PLAIN);
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 3);
}

#[test]
fn a_failed_run_leaves_the_file_alone() {
    let folder = Folder::with("Resources: [").and("old", "kept");
    folder.run("expand t.yaml -o old").fails(1);
    folder.run("expand t.yaml -o new").fails(1);
    assert_eq!(folder.read("old"), "kept");
    assert!(!folder.path("new").exists());
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(QUEUES).and("p.yaml", "Stage: prod");
    fs::hard_link(folder.path("t.yaml"), folder.path("twin")).unwrap();
    for name in ["t.yaml", "./t.yaml", "twin", "p.yaml"] {
        folder.run(&format!("expand t.yaml --parameters p.yaml -o {name}")).fails(1).says(&["overwrite"]);
    }
    let template = File::open(folder.path("t.yaml")).unwrap();
    Run::of(folder.command("expand - -o t.yaml").stdin(template)).fails(1).says(&["overwrite"]);
    assert_eq!((folder.read("t.yaml"), folder.read("p.yaml")), (QUEUES.into(), "Stage: prod".into()));
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = Folder::with(PLAIN).and("locked", "kept");
    let mut permissions = fs::metadata(folder.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked"), permissions).unwrap();
    folder.run("expand t.yaml -o locked").fails(1).says(&["locked", "read-only"]);
    folder.run("expand t.yaml -o .").fails(1).says(&["folder"]);
    folder.run("expand t.yaml -o absent/out").fails(1).says(&["absent/out", "cannot write"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(QUEUES);
    for arguments in ["expand t.yaml", "event t.yaml", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(folder.command(arguments).stdout(writer)).succeeds().stderr, "");
    }
}

#[test]
fn a_closed_standard_error_keeps_the_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(Folder::with("[").command("expand t.yaml").stderr(writer)).fails(1);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn a_symbolic_link_is_followed() {
        let folder = Folder::with(PLAIN).and("old", "");
        for (link, target) in [("to-input", "t.yaml"), ("to-old", "old"), ("to-new", "new"), ("loop", "loop")] {
            symlink(target, folder.path(link)).unwrap();
        }
        folder.run("expand t.yaml -o to-input").fails(1).says(&["overwrite"]);
        folder.run("expand to-input -o t.yaml").fails(1).says(&["overwrite"]);
        folder.run("expand t.yaml -o loop").fails(1).says(&["cannot write"]);
        for (link, target) in [("to-old", "old"), ("to-new", "new")] {
            folder.run(&format!("expand t.yaml -o {link}")).succeeds();
            assert!(folder.path(link).is_symlink());
            assert_eq!(folder.read(target), PLAIN);
        }
    }

    #[test]
    fn permissions_are_kept_or_are_the_usual_ones() {
        let folder = Folder::with(PLAIN).and("old", "");
        let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        fs::set_permissions(folder.path("old"), fs::Permissions::from_mode(0o640)).unwrap();
        folder.run("expand t.yaml -o old").succeeds();
        folder.run("expand t.yaml -o new").succeeds();
        assert_eq!((mode("old"), mode("new")), (0o640, mode("t.yaml")));
    }

    #[test]
    fn the_owner_is_kept() {
        let folder = Folder::with(PLAIN).and("old", "");
        // Only root can give a file away. For anyone else this shows that their own stays theirs.
        let _ = chown(folder.path("old"), Some(1234), Some(5678));
        let owner = || fs::metadata(folder.path("old")).map(|found| (found.uid(), found.gid())).unwrap();
        let before = owner();
        folder.run("expand t.yaml -o old").succeeds();
        assert_eq!((owner(), folder.read("old")), (before, PLAIN.into()));
    }

    #[test]
    fn standard_output_by_name_is_written_to_and_not_replaced() {
        let folder = Folder::with(PLAIN).and("log", "first\n");
        assert_eq!(folder.run("expand t.yaml -o /dev/stdout").succeeds().stdout, PLAIN);
        let log = File::options().append(true).open(folder.path("log")).unwrap();
        Run::of(folder.command("expand t.yaml -o /dev/stdout").stdout(log)).succeeds();
        assert_eq!(folder.read("log"), format!("first\n{PLAIN}"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_an_error() {
        let full = File::options().write(true).open("/dev/full").unwrap();
        Run::of(Folder::with(PLAIN).command("expand t.yaml").stdout(full)).fails(1).says(&["cannot write"]);
    }
}
