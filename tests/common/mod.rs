//! The one way for a test to run the CLI: in a scratch folder, with none of the developer's settings.
//!
//! Each test binary that runs the CLI includes this file, and none needs all of it.
#![allow(dead_code)]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// A scratch folder in which the CLI runs.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        files.iter().fold(Self(tempfile::tempdir().unwrap()), |folder, (name, text)| folder.and(name, text))
    }

    /// With `template` as `t.yaml`.
    pub fn with(template: impl AsRef<[u8]>) -> Self {
        Self::new(&[]).and("t.yaml", template)
    }

    /// A Git repository whose one commit has `files`.
    pub fn committed(files: &[(&str, &str)]) -> Self {
        let folder = Self::new(files);
        folder.git("init -q");
        folder.commit();
        folder
    }

    pub fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `program`, to be run here with no variable but `PATH`.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        // The scratch folder may itself be inside a repository.
        command.env("GIT_CEILING_DIRECTORIES", self.0.path().parent().unwrap());
        command
    }

    /// `arguments` are separated by spaces. Add one that holds a space with `arg`.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_cfn-lists"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn run_with_input(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap().into()
    }

    #[track_caller]
    pub fn git(&self, words: &str) {
        let mut git = self.program("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(words.split(' '));
        assert!(git.status().unwrap().success(), "git {words}");
    }

    pub fn commit(&self) {
        self.git("add -A");
        self.git("commit -q --allow-empty -m base");
    }
}

#[derive(Debug)]
pub struct Run {
    /// -1 if a signal ended it.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self
    }

    /// It ends with `code`, and has written nothing to standard output.
    #[track_caller]
    pub fn fails(self, code: i32) -> Self {
        assert_eq!((self.code, self.stdout.as_str()), (code, ""), "{}", self.stderr);
        self
    }

    /// Standard output has each of `parts`.
    #[track_caller]
    pub fn has(self, parts: &[&str]) -> Self {
        parts.iter().for_each(|part| assert!(self.stdout.contains(part), "no {part:?} in:\n{}", self.stdout));
        self
    }

    #[track_caller]
    pub fn lacks(self, part: &str) -> Self {
        assert!(!self.stdout.contains(part), "{part:?} in:\n{}", self.stdout);
        self
    }

    /// Standard error has each of `words`.
    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        words.iter().for_each(|word| assert!(self.stderr.contains(word), "no {word:?} in:\n{}", self.stderr));
        self
    }

    /// Neither stream has `word`.
    #[track_caller]
    pub fn hides(self, word: &str) -> Self {
        assert!(!self.stdout.contains(word) && !self.stderr.contains(word), "{word:?} in {self:#?}");
        self
    }

    /// It ends with `code`, and each of `words` is in one stream or the other.
    #[track_caller]
    pub fn assert(&self, code: i32, words: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(self.code == code && words.iter().all(|word| said.contains(word)), "exit {}:\n{said}", self.code);
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }

    /// What `--message-format json` wrote.
    pub fn messages(&self) -> Vec<Value> {
        self.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
