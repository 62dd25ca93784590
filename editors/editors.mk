# The VS Code extension, and the tests with real editors.

.PHONY: lint-vscode dist-vscode test-editors

VSCODE = editors/vscode
NPM = cd $(VSCODE) && PATH="$(TOOLS)/node/bin:$$PATH" npm
VSCODE_PACKAGES = $(VSCODE)/node_modules/.package-lock.json

$(VSCODE_PACKAGES): $(VSCODE)/package-lock.json | $(TOOLS)/node/ready
	$(NPM) ci

lint-vscode: $(VSCODE_PACKAGES)
	$(NPM) run --silent lint

dist-vscode: $(VSCODE_PACKAGES)
	mkdir -p dist
	rm -f dist/cfn-lists-*.vsix
	$(NPM) run --silent package -- --out $(CURDIR)/dist

test-editors: debug-cli dist-vscode $(TOOLS)/editors/ready $(TOOLS)/playwright/ready ## Try the language server in Neovim, and the extension in code-server (needs Chromium)
	CFN_LISTS=$(DEBUG_CLI) $(TOOLS)/playwright/bin/pytest tests/editors $(PYTEST_FLAGS)
