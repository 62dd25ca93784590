# Every target installs the tools that it needs under .tools/: see tools/env/env.mk.
# `help` lists each target that has a `## description`, here and in the included files.

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help test test-uploads lint lint-workflows build deploy dist dist-wheel dist-macro verify-aws invoke schema debug-cli test-deploy test-install

include tools/env/env.mk

ARCH = x86_64
STACK = cfn-lists
MACRO = ListExtensions
TEMPLATE = examples/efs-mount-targets.yaml
export SAM_CLI_TELEMETRY ?= 0

# Make looks up a simple command before it exports PATH, so tools are called by their paths.
SAM = $(TOOLS)/bin/sam
SAM_PARAMETERS = --parameter-overrides Architecture=$(ARCH) MacroName=$(MACRO)
BUILD_TOOLS = $(TOOLS)/cargo-lambda/ready $(TOOLS)/sam/ready
DEBUG = $(or $(CARGO_TARGET_DIR),target)/debug
DEBUG_CLI = $(abspath $(DEBUG))/cfn-lists
WHEEL_TOOLS = $(TOOLS)/maturin/ready $(TOOLS)/cargo-lambda/ready
# On Linux, zig links against an old glibc, so that the wheel also installs on older systems than this one.
BUILD_WHEEL = $(TOOLS)/maturin/bin/maturin build $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)
TYPED_PYTHON = $(wildcard tools/*.py tools/*/*.py benches/*.py fuzz/*.py)

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | awk -F ':.*## ' '{ printf "  make %-15s %s\n", $$1, $$2 }'

test: test-uploads $(BUILD_TOOLS) $(TOOLS)/cfn-lint/ready $(TOOLS)/checkov/ready $(TOOLS)/cfn-guard/ready ## Run the tests of the library, the CLI and the Lambda
	cargo test --locked --no-fail-fast

test-uploads: $(TOOLS)/sam/ready $(TOOLS)/awscli/ready ## Compare the table of uploaded paths with the SAM CLI and the AWS CLI
	{ $(TOOLS)/sam/bin/python tools/schema/uploads.py sam; $(TOOLS)/awscli/bin/python tools/schema/uploads.py aws; } \
		| LC_ALL=C sort -u | diff -I '^#' src/aws/uploads.txt -

lint: lint-vscode $(TOOLS)/python-lint/ready ## Check the format, lints and types of the Rust, the Python and the TypeScript
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	$(TOOLS)/python-lint/bin/ruff check
	$(TOOLS)/python-lint/bin/mypy $(TYPED_PYTHON)

lint-workflows: $(TOOLS)/actionlint/ready ## Check the GitHub workflows (needs micromamba or actionlint)
	$(TOOLS)/actionlint/bin/actionlint .github/workflows/*.yml

build: $(BUILD_TOOLS) ## Build the Lambda into .aws-sam/ (ARCH=x86_64 or arm64)
	$(SAM) build $(SAM_PARAMETERS)

deploy: build ## Deploy the macro to your AWS account and region (ARCH, STACK, MACRO, DEPLOY_FLAGS)
	$(SAM) deploy --stack-name $(STACK) $(SAM_PARAMETERS) --capabilities CAPABILITY_IAM \
		--resolve-s3 --no-fail-on-empty-changeset $(DEPLOY_FLAGS)

dist: dist-wheel dist-macro dist-vscode ## Build into dist/ the CLI as a wheel, the macro as a zip and a template (ARCH), and the VS Code extension

dist-wheel: $(WHEEL_TOOLS)
	rm -f dist/cfn_lists-*.whl
	$(BUILD_WHEEL) --release --out dist

dist-macro: build
	python3 tools/macro_folder.py .aws-sam/build/Function/bootstrap $(ARCH) dist/cfn-lists-macro-$(ARCH)

verify-aws: $(TOOLS)/boto3/ready ## Try in your AWS account what only AWS can show, after asking (MACRO, VERIFY_FLAGS)
	@$(TOOLS)/boto3/bin/python tools/verify/verify_aws.py --macro-name $(MACRO) $(VERIFY_FLAGS)

invoke: $(TOOLS)/cargo-lambda/ready ## Print the response of the Lambda, run locally, for an example (TEMPLATE)
	@cargo build --locked
	@$(DEBUG)/cfn-lists event $(TEMPLATE) --region eu-west-1 --account 111122223333 > $(TOOLS)/event.json
	@python3 tools/invoke.py $(DEBUG)/cfn-lists-lambda $(TOOLS)/event.json

schema: ## Regenerate the table of resource schemas (needs npm)
	python3 tools/schema/generate.py

debug-cli:
	cargo build --locked --bin cfn-lists

test-deploy: debug-cli $(BUILD_TOOLS) $(TOOLS)/localstack/ready $(TOOLS)/boto3/ready ## Deploy the macro, from the source and from its zip, and stacks that use it to LocalStack
	CFN_LISTS=$(DEBUG_CLI) $(TOOLS)/localstack/bin/pytest tests/deploy $(PYTEST_FLAGS)

# Optimising the wheel would take most of the time, and change nothing in how it installs.
test-install: PROFILE = dev
test-install: $(WHEEL_TOOLS) $(TOOLS)/pytest/ready $(TOOLS)/pre-commit/ready $(TOOLS)/actionlint/ready $(TOOLS)/cfn-lint/ready $(TOOLS)/checkov/ready $(TOOLS)/cfn-guard/ready ## Install the CLI from the wheel, the crate, Git and pre-commit, and run it (PROFILE=dev or release)
	rm -rf $(TOOLS)/test-wheel
	$(BUILD_WHEEL) --profile $(PROFILE) --out $(TOOLS)/test-wheel
	$(TOOLS)/pytest/bin/pytest tests/install $(PYTEST_FLAGS)

-include editors/editors.mk fuzz/fuzz.mk benches/bench.mk
