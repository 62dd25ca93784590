//! The CLI as a process.
#![cfg(feature = "cli")]

mod bundle;
mod checking;
mod commands;
mod files;
mod lint;
mod messages;
mod output;
mod parameters;
mod paths;
mod samconfig;
mod secrets;
mod stand_ins;
mod suppressions;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// Nothing in it is ours.
const PLAIN: &str = "Resources:\n  Topic:\n    Type: AWS::SNS::Topic\n";

/// One queue for each item of `Names`.
const QUEUES: &str = "\
Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList, Default: orders}
  Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}
Resources:
  Queue:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
";

/// A scratch folder in which the CLI runs.
struct Folder(tempfile::TempDir);

impl Folder {
    /// With `template` as `t.yaml`.
    fn with(template: impl AsRef<[u8]>) -> Self {
        Self(tempfile::tempdir().unwrap()).and("t.yaml", template)
    }

    fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are separated by single spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cfn-lists"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        for name in ["AWS_REGION", "AWS_DEFAULT_REGION", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    fn fails(self, code: i32) -> Self {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{}", self.stderr);
        self
    }

    #[track_caller]
    fn says(self, words: &[&str]) -> Self {
        words.iter().for_each(|word| assert!(self.stderr.contains(word), "no {word:?} in:\n{}", self.stderr));
        self
    }

    #[track_caller]
    fn hides(self, word: &str) -> Self {
        assert!(!self.stdout.contains(word) && !self.stderr.contains(word), "{word:?} in {self:#?}");
        self
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }

    /// What `--message-format json` wrote.
    fn messages(&self) -> Vec<Value> {
        self.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
