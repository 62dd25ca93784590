//! Writing a result to standard output or to a file.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use same_file::Handle;

use super::report::Reporter;
use super::stop::Stop;
use crate::check;
use crate::project::Project;
use crate::project::files::{folder_of, way_on_disk};
use crate::project::input::{InputFile, is_dash};
use crate::project::messages::Messages;
use crate::project::output::OutputTemplate;
use crate::text::read::Format;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;

/// The flags of a command that writes a template.
#[derive(clap::Args)]
pub(super) struct TemplateOutputArgs {
    /// The format to write [default: the template's]
    #[arg(long)]
    format: Option<TemplateFormat>,

    /// Write to this file, only on success, in place of standard output. Local paths then start at its folder
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TemplateFormat {
    Yaml,
    Json,
}

impl TemplateOutputArgs {
    /// The relative path from the output's folder to the template's. Standard output, a device or a pipe is in no folder.
    pub fn way_to(&self, template: &InputFile) -> String {
        let is_stream = |path: &Path| is_dash(path) || ["/dev", "/dev/fd"].map(Path::new).contains(&folder_of(path));
        let is_file = |path: &&Path| !is_stream(path) && (path.is_file() || !path.exists());
        // Where the output's folder is missing, writing will say so.
        let way = |path| way_on_disk(folder_of(path), folder_of(&template.path)).ok();
        self.output.as_deref().filter(is_file).and_then(way).unwrap_or_default()
    }

    pub fn write(
        &self,
        project: &Project,
        template: &InputFile,
        mut output: OutputTemplate,
        reporter: &Reporter,
    ) -> Result<(), Stop> {
        let warnings = output.move_paths(&self.way_to(template));
        reporter.report(&template.messages(check::unsilenced(template.root(), warnings)));
        let text = output.text(match self.format {
            Some(TemplateFormat::Yaml) => Format::Yaml,
            Some(TemplateFormat::Json) => Format::Json,
            None => template.format,
        });
        save(project, self.output.as_deref().unwrap_or(Path::new("-")), text.as_bytes())
    }
}

pub(super) fn print(content: &[u8]) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(content).and_then(|()| stdout.flush()).map_err(|cause| match cause.kind() {
        ErrorKind::BrokenPipe => Stop::PipeClosed,
        _ => {
            let cause = format!("cannot write to standard output: {cause}");
            Messages::general([Diagnostic::new(Code::UNWRITABLE_OUTPUT, cause)]).into()
        }
    })
}

/// Writes to `path`, unless the project has read that file under any name.
pub(super) fn save(project: &Project, path: &Path, content: &[u8]) -> Result<(), Stop> {
    if is_dash(path) {
        return print(content);
    }
    project.check_is_unread(path)?;
    // As in `-o /dev/stdout >> log`, where the log must not be replaced.
    if path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file)) {
        return print(content);
    }
    Ok(project.write(path, content)?)
}
