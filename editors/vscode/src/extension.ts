// Starts `cfn-lists server`. Everything but the preview is the Language Server Protocol's own.

import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Previews, SCHEME } from "./previews";

const SECTION = "cfnLists";
const PATH_SETTING = `${SECTION}.path`;

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const previews = new Previews();
  const outputChannel = vscode.window.createOutputChannel("cfn-lists", { log: true });

  async function replaceServer(): Promise<void> {
    await deactivate();
    client = await newClient(outputChannel);
    await client?.start();
    previews.follow(client);
  }

  // One start at a time, however the last one ended, so that two servers never run.
  let lastStart = Promise.resolve();
  const restart = (): Promise<void> => (lastStart = lastStart.then(replaceServer, replaceServer));

  context.subscriptions.push(
    outputChannel,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, previews),
    vscode.commands.registerTextEditorCommand(`${SECTION}.showExpansion`, (editor) => {
      void previews.show(editor.document.uri);
    }),
    vscode.commands.registerCommand(`${SECTION}.restart`, restart),
    // The server starts at once, so a new one is the simplest way to apply any setting, the path included.
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SECTION)) {
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const last = client;
  client = undefined;
  if (last?.isRunning()) {
    await last.dispose();
  }
}

/** Tells the user, and gives nothing, if the program cannot be run. */
async function newClient(outputChannel: vscode.LogOutputChannel): Promise<LanguageClient | undefined> {
  const command = program();
  try {
    await promisify(execFile)(command, ["server", "--help"]);
  } catch (error) {
    outputChannel.error(String(error));
    void offerTheSetting(`Cannot run "${command} server". Install cfn-lists, or give its path in ${PATH_SETTING}.`);
    return undefined;
  }
  const files = [{ language: "yaml" }, { language: "json" }, { pattern: "**/*.template" }];
  return new LanguageClient(
    SECTION,
    "cfn-lists",
    { command, args: ["server"] },
    {
      documentSelector: ["file", "untitled"].flatMap((scheme) => files.map((kind) => ({ scheme, ...kind }))),
      initializationOptions: vscode.workspace.getConfiguration().get<object>(SECTION),
      outputChannel,
    },
  );
}

/** A bare name is left for `PATH`, and a relative path starts at the workspace. */
function program(): string {
  const given = vscode.workspace.getConfiguration().get<string>(PATH_SETTING)?.trim() || "cfn-lists";
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return root === undefined || path.basename(given) === given ? given : path.resolve(root, given);
}

async function offerTheSetting(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
