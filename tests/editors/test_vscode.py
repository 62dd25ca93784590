"""The packaged extension in code-server, which is VS Code in a browser, on loopback.

`BLESS=1 make test-editors` also takes the README's screenshot again.
"""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from loopback import HOST, free_ports, wait_for_port
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SCREENSHOT = ROOT / "docs/pictures/hover.png"
OFFLINE_AND_UNCLUTTERED = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "json.schemaDownload.enable": False,
    "git.enabled": False,
    "files.autoSave": "off",
    "breadcrumbs.enabled": False,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "editor.hover.above": False,
    "editor.inlayHints.maximumLength": 0,
    "workbench.colorTheme": "Light Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
expect.set_options(timeout=120_000)


@pytest.fixture
def user_settings(environment):
    file = Path(environment["HOME"], ".local/share/code-server/User/settings.json")
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps(OFFLINE_AND_UNCLUTTERED))
    return file


@pytest.fixture
def code_server(environment, user_settings, workspace):
    """Gives its address and its password."""
    environment = environment | {"EXTENSIONS_GALLERY": "{}", "PASSWORD": secrets.token_hex()}
    (extension,) = ROOT.glob("dist/cfn-lists-*.vsix")
    subprocess.run(["code-server", "--install-extension", extension], env=environment, check=True)
    (port,) = free_ports(1)
    switched_off = ["telemetry", "update-check", "proxy", "workspace-trust"]
    command = ["code-server", "--bind-addr", f"{HOST}:{port}", *(f"--disable-{feature}" for feature in switched_off)]
    with subprocess.Popen([*command, workspace], env=environment, start_new_session=True) as process:
        try:
            wait_for_port(port, process)
            yield f"http://{HOST}:{port}", environment["PASSWORD"]
        finally:
            # The group is ours alone, and holds the extension host and its language server.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def page(code_server):
    """VS Code, with queues.yaml open."""
    address, password = code_server
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert chromium, "Put Chromium on PATH. On Debian: apt-get install chromium"
    only_loopback = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=only_loopback)
        page = browser.new_page(viewport={"width": 1240, "height": 600}, base_url=address)
        page.set_default_timeout(120_000)
        page.goto("/login")
        page.locator("input[type=password]").fill(password)
        page.keyboard.press("Enter")
        page.get_by_role("treeitem", name="queues.yaml").dblclick()
        expect(source(page)).to_contain_text("ListExtensions")
        yield page
        page.screenshot(path=ROOT / ".tools/code-server.png")


def source(page):
    return page.locator(".monaco-editor[data-uri^='vscode-remote'] .view-lines")


def preview(page):
    return page.locator(".monaco-editor[data-uri^='cfn-lists'] .view-lines")


def run_command(page, title):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{title}")
    page.locator(".quick-input-list").get_by_text(title, exact=True).first.click()


def set_in_workspace(workspace, settings):
    (workspace / ".vscode").mkdir(exist_ok=True)
    (workspace / ".vscode/settings.json").write_text(json.dumps(settings))


def test_a_session_with_the_extension(page, workspace, user_settings):
    """One session, in steps, since VS Code takes longer to start than all of them."""
    expect(source(page)).to_contain_text(re.compile("QueueInvoices.*QueueMail.*QueueReports"))

    run_command(page, "cfn-lists: Show Expansion")
    expect(preview(page)).to_contain_text(re.compile(r"QueueInvoices:.*Period:\s3600.*Timeout:\s30"))

    page.keyboard.press("Control+b")
    source(page).get_by_text("job.Timeout").hover()
    hover = page.locator(".monaco-hover:visible")
    expect(hover).to_contain_text(re.compile("invoices.*30.*mail.*120.*reports.*900", re.DOTALL))
    if "BLESS" in os.environ:
        page.locator(".part.editor").screenshot(path=SCREENSHOT)

    # The preview follows an edit that is not saved, and a setting.
    source(page).get_by_text("30", exact=True).dblclick()
    page.keyboard.type("45")
    expect(preview(page)).to_contain_text(re.compile(r"Timeout:\s45"))
    set_in_workspace(workspace, {"cfnLists.parameters": {"Stage": "prod"}})
    expect(preview(page)).to_contain_text(re.compile(r"Period:\s1209600.*Timeout:\s45"))

    source(page).get_by_text("Jobs", exact=True).last.dblclick()
    page.keyboard.insert_text("Jbos")
    run_command(page, "View: Focus Problems (Errors, Warnings, Infos)")
    expect(page.locator(".markers-panel")).to_contain_text("did you mean `Jobs`?")

    set_in_workspace(workspace, {"cfnLists.path": "missing/cfn-lists"})
    expect(page.locator(".notifications-toasts")).to_contain_text(f'Cannot run "{workspace}/missing/cfn-lists server"')

    assert json.loads(user_settings.read_text()) == OFFLINE_AND_UNCLUTTERED
