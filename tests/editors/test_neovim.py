"""The real Neovim, with the Lua blocks of docs/editor.md as its whole configuration."""

import json
import re
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs/editor.md"


def test_the_documented_lines_give_hints_a_hover_a_preview_and_errors(workspace, environment, tmp_path):
    blocks = re.findall(r"^```lua\n(.*?)^```", PAGE.read_text(), flags=re.DOTALL | re.MULTILINE)
    (tmp_path / "init.lua").write_text("\n".join(blocks))
    session = f"lua vim.schedule(function() dofile([[{HERE / 'session.lua'}]]) end)"
    command = ["nvim", "--headless", "-n", "-u", tmp_path / "init.lua", "queues.yaml", "-c", session]
    done = subprocess.run(
        command, cwd=workspace, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr

    shown = json.loads(done.stdout)
    assert re.search("QueueInvoices.*QueueMail.*QueueReports", str(shown["hints"]))
    assert re.search("invoices.*30.*mail.*120.*reports.*900", " ".join(shown["hover"]))
    assert {"  QueueReports:", "      VisibilityTimeout: 900"} <= set(shown["preview"])
    ((line, message),) = [(error["line"], error["message"]) for error in shown["errors"]]
    assert line == 12 and "did you mean `Jobs`?" in message
