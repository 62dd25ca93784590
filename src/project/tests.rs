use std::fs;
use std::path::{Path, PathBuf};

use super::Project;
use super::deployment::DeploymentOptions;
use super::files::{Buffers, Unread};
use crate::tree::node::Node;

#[test]
fn a_buffer_is_read_in_place_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let include = |name| format!("{{Fn::Transform: {{Name: AWS::Include, Parameters: {{Location: ./{name}}}}}}}");
    fs::write(path("edited"), "A: saved").unwrap();
    fs::write(path("closed"), "A: saved").unwrap();
    let text = ["edited", "closed", "new"].map(|name| format!("{name}: {}\n", include(name))).concat();
    let texts = [("t.yaml", &*text), ("edited", "A: typed"), ("new", "A: typed")];
    let project = Project::new(Buffers(texts.into_iter().map(|(name, text)| (path(name), text.into())).collect()));

    let file = project.template(&path("t.yaml")).ok().unwrap();
    let values = ["edited", "closed", "new"].map(|name| file.root().get(name)?.get("A").and_then(Node::text));
    assert_eq!(values, [Some("typed"), Some("saved"), Some("typed")]);
    assert!(project.write(&path("closed"), b"").is_err());
}

#[test]
fn if_one_file_cannot_be_replaced_none_is() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("first"), folder.path().join("absent/second"));
    fs::write(&first, "old").unwrap();
    for second in [&*second, folder.path(), Path::new("/dev/null")] {
        assert!(Project::disk().replace(&[(&first, b"new"), (second, b"new")]).is_err());
        assert_eq!(fs::read_to_string(&first).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

const SAMCONFIG: &str = "version = 0.1
[test.deploy.parameters]
[tools.build.parameters]
[live.global.parameters]
";

fn with_buffers(files: &[(&str, &str)]) -> Project {
    Project::new(Buffers(files.iter().map(|(name, text)| (name.into(), (*text).into())).collect()))
}

/// Each deployment as `name: files config-env`. The lists of flags are separated by spaces.
fn deployments(projects: &[&Project], [shared, own, config_envs]: [&str; 3]) -> Option<Vec<String>> {
    let options = DeploymentOptions {
        parameter_files: shared.split_whitespace().map(Into::into).collect(),
        environment_files: own.split_whitespace().map(Into::into).collect(),
        config_envs: config_envs.split_whitespace().map(Into::into).collect(),
        ..DeploymentOptions::default()
    };
    let shown = |one: &DeploymentOptions| {
        let words = one.parameter_files.iter().filter_map(|path| path.to_str()).chain(one.config_env());
        format!("{}: {}", one.name.as_deref().unwrap_or("-"), Vec::from_iter(words).join(" "))
    };
    Some(options.each(projects).ok()?.iter().map(shown).collect())
}

#[test]
fn each_environment_is_one_deployment() {
    let files = [("s.toml", SAMCONFIG), ("z.toml", "[live.deploy]"), ("none.toml", ""), ("a", "A: 1"), ("b", "A: 2")];
    let project = with_buffers(&files);
    for (flags, expected) in [
        (["a", "", ""], &["-: a"][..]),
        (["s.toml", "", "live"], &["-: s.toml live"]),
        (["s.toml", "", "live test"], &["live: s.toml live", "test: s.toml test"]),
        (["a", "b a b", ""], &["b: a b", "a: a a"]),
        (["a", "s.toml", ""], &["test: a s.toml test", "live: a s.toml live"]),
        (["", "s.toml b", "live"], &["live: s.toml live", "b: b live"]),
        (["", "z.toml s.toml", "live"], &["live (z.toml): z.toml live", "live (s.toml): s.toml live"]),
        (["s.toml", "a", "live test"], &["live (a): s.toml a live", "test (a): s.toml a test"]),
    ] {
        assert_eq!(deployments(&[&project], flags).unwrap(), expected);
    }
    for flags in [["", "a", "live"], ["", "", "live"], ["", "none.toml", ""], ["", "absent", ""]] {
        assert_eq!(deployments(&[&project], flags), None, "{flags:?}");
    }
}

#[test]
fn an_environment_that_only_one_side_has_is_kept() {
    let (new, old) = (with_buffers(&[("s.toml", "[next.deploy]")]), with_buffers(&[("s.toml", "[gone.deploy]")]));
    assert_eq!(deployments(&[&new, &old], ["", "s.toml", ""]).unwrap(), ["next: s.toml next", "gone: s.toml gone"]);
    assert_eq!(deployments(&[&Project::disk(), &old], ["", "s.toml", ""]).unwrap(), ["gone: s.toml gone"]);
    let gone = DeploymentOptions { config_envs: vec!["gone".into()], ..DeploymentOptions::default() };
    let sides = [&new, &old, &Project::disk()];
    assert_eq!(sides.map(|side| gone.is_missing_in(side, Path::new("s.toml"))), [true, false, true]);
}

#[test]
fn the_last_of_a_duplicate_key_counts_where_that_is_tolerated() {
    for text in ["A: {K: 1, L: 2, K: 3}", r#"{"A": {"K": 1, "L": 2, "K": 3}}"#] {
        assert!(with_buffers(&[("t", text)]).template(Path::new("t")).is_err());
        let file = with_buffers(&[("t", text)]).tolerating_duplicate_keys().template(Path::new("t")).ok().unwrap();
        assert_eq!(file.template.to_json(), r#"{"A":{"L":2,"K":3}}"#);
        assert_eq!(Vec::from_iter(file.warnings.iter().map(|warning| warning.code.0)), ["W9117"]);
    }
}

struct Repository(tempfile::TempDir);

impl Repository {
    fn new() -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        repository.git("init -q -b main");
        repository
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn git(&self, words: &str) {
        let mut git = std::process::Command::new("git");
        git.current_dir(&self.0).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        let done =
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(words.split(' ')).output();
        assert!(done.unwrap().status.success(), "git {words}");
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn commit(&self, name: &str, text: &str) {
        self.write(name, text);
        self.git("add -A");
        self.git("commit -q -m edit");
    }

    fn at(&self, revision: &str) -> Project {
        Project::at_commit(revision, &[self.path("t")]).ok().unwrap()
    }

    fn child(&self, project: &Project, location: &str) -> Result<String, Unread> {
        project.nested(&self.path("t"), location).map(|file| String::from_utf8(file.bytes).unwrap())
    }
}

#[test]
fn a_branch_stands_for_its_merge_base_and_a_tag_for_itself() {
    let repository = Repository::new();
    repository.commit("t", "shared");
    assert!(repository.at("main").remarks().0.is_empty());
    repository.git("branch topic");
    repository.commit("t", "later");
    repository.git("tag deployed");
    repository.git("switch -q topic");
    repository.commit("other", "");
    let read = |revision| repository.child(&repository.at(revision), "t").unwrap();
    assert_eq!([read("main"), read("deployed")], ["shared", "later"]);
    assert_eq!(repository.at("main").remarks().0.len(), 1);
    repository.git("merge -q --no-commit main");
    assert_eq!(read("main"), "later");
}

#[test]
fn a_file_that_the_commit_does_not_list_is_not_always_absent() {
    let repository = Repository::new();
    repository.write("lib/inner/child", "recorded");
    for words in ["init -q", "add -A", "commit -q -m edit"] {
        repository.git(&format!("-C lib {words}"));
    }
    repository.write(".gitmodules", "");
    repository.commit(".gitignore", "built/");
    repository.write("lib/inner/child", "edited");
    repository.git("-C lib commit -qam edit");

    let base = repository.at("HEAD");
    assert_eq!(repository.child(&base, "lib/inner/child"), Ok("recorded".into()));
    assert_eq!(repository.child(&base, "built/child"), Err(Unread::Ignored));
    for location in ["lib/new", "new", "folder/new"] {
        assert_eq!(repository.child(&base, location), Err(Unread::Absent));
    }
    // As a clone leaves it.
    fs::remove_dir_all(repository.path("lib")).unwrap();
    fs::create_dir(repository.path("lib")).unwrap();
    let [old, new] = [base, Project::disk()].map(|side| repository.child(&side, "lib/inner/child"));
    assert!(matches!(old, Err(Unread::Submodule(_))) && old == new, "{old:?} {new:?}");
}

#[test]
fn files_are_found_by_the_end_of_their_path() {
    let repository = Repository::new();
    for name in ["lib/stacks/dätä.yaml", "lib/my-stacks/dätä.yaml", "old/stacks/dätä.yaml", "built/stacks/dätä.yaml"]
    {
        repository.write(name, "");
    }
    repository.write("app/t", "");
    repository.commit(".gitignore", "built/");
    fs::remove_dir_all(repository.path("old")).unwrap();
    let found = |side: Project| side.locations_ending_in(&repository.path("app/t"), "/stacks/dätä.yaml");
    assert_eq!(found(Project::disk()), ["../lib/stacks/dätä.yaml"]);
    assert_eq!(found(repository.at("HEAD")), ["../lib/stacks/dätä.yaml", "../old/stacks/dätä.yaml"]);
}
