// The expansion of a template, as a read-only document that follows its source.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

export const SCHEME = "cfn-lists";

export class Previews implements vscode.TextDocumentContentProvider {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private client: LanguageClient | undefined;

  /** From now on, asks this server. A new server has not heard of the open previews, so each asks again. */
  follow(client: LanguageClient | undefined): void {
    this.client = client;
    client?.onNotification("cfnLists/previewChanged", ({ uri }: { uri: string }) => {
      this.changes.fire(previewOf(vscode.Uri.parse(uri)));
    });
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === SCHEME) {
        this.changes.fire(uri);
      }
    }
  }

  async show(source: vscode.Uri): Promise<void> {
    if (source.scheme !== SCHEME) {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false };
      await vscode.window.showTextDocument(previewOf(source), beside);
    }
  }

  async provideTextDocumentContent(preview: vscode.Uri): Promise<string> {
    if (!this.client?.isRunning()) {
      return "# The server of cfn-lists is not running.\n";
    }
    const request = { textDocument: { uri: preview.query } };
    const answer = await this.client.sendRequest<{ text: string } | null>("cfnLists/preview", request);
    return answer?.text ?? "# The source is not an open CloudFormation template.\n";
  }
}

/** The path gives the tab its title and its language, and the query names the source. */
function previewOf(source: vscode.Uri): vscode.Uri {
  const path = `${source.path.replace(/\.[^./]*$/, "")}.expanded.yaml`;
  return vscode.Uri.from({ scheme: SCHEME, path, query: source.toString() });
}
