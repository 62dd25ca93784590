# Pinned tools, each set in its own environment under .tools/, because their requirements conflict.
#
# To add one from PyPI, list its packages in tools/env/NAME.txt and make a target depend on $(TOOLS)/NAME/ready.
# Its programs are then in $(TOOLS)/NAME/bin.

TOOLS := $(CURDIR)/.tools
UV := $(TOOLS)/uv/bin/uv
export PATH := $(TOOLS)/bin:$(PATH)
export UV_CACHE_DIR ?= $(TOOLS)/uv-cache
export UV_PYTHON_INSTALL_DIR ?= $(TOOLS)/uv-python

# An environment may override these three.
ENV_PYTHON = python3
# Pins the packages that the listed ones depend on.
ENV_RELEASED_BEFORE = 2026-12-25
# The programs to put on PATH.
ENV_PROGRAMS =

$(TOOLS)/uv/ready: tools/env/uv.txt
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(TOOLS)/%/ready: tools/env/%.txt | $(TOOLS)/uv/ready
	$(UV) venv --quiet --clear --no-project --python $(ENV_PYTHON) $(@D)
	$(UV) pip install --quiet --python $(@D) --exclude-newer $(ENV_RELEASED_BEFORE) --requirement $<
	@mkdir -p $(TOOLS)/bin
	@for program in $(ENV_PROGRAMS); do ln -sf $(@D)/$$program $(TOOLS)/bin/; done
	@touch $@

$(TOOLS)/cargo-lambda/ready: ENV_PROGRAMS = bin/cargo-lambda lib/*/site-packages/ziglang/zig
$(TOOLS)/cfn-lint/ready: ENV_PROGRAMS = bin/cfn-lint
$(TOOLS)/checkov/ready: ENV_PROGRAMS = bin/checkov
$(TOOLS)/sam/ready: ENV_PROGRAMS = bin/sam

# LocalStack 4.14 needs Python 3.13 and the dependencies of its time. Running python3.13 tells a real one from a pyenv shim.
$(TOOLS)/localstack/ready: ENV_RELEASED_BEFORE = 2026-03-01
$(TOOLS)/localstack/ready: ENV_PYTHON = $(TOOLS)/python3.13
$(TOOLS)/localstack/ready: | $(TOOLS)/python3.13
$(TOOLS)/python3.13: | $(TOOLS)/uv/ready
	if python=$$(python3.13 -c 'import sys; print(sys.executable)' 2>/dev/null); then :; \
	elif command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --root-prefix $(TOOLS)/mamba --prefix $(TOOLS)/mamba-python \
			--channel conda-forge python=3.13 && python=$(TOOLS)/mamba-python/bin/python3.13; \
	else $(UV) python install --no-bin 3.13 && python=$$($(UV) python find --managed-python 3.13); \
	fi && ln -sf "$$python" $@

# Programs that are not for Python come from conda-forge. Without micromamba, those on PATH stand in.
CONDA_TOOLS = $(TOOLS)/actionlint/ready $(TOOLS)/node/ready $(TOOLS)/editors/ready
$(TOOLS)/actionlint/ready: CONDA_PACKAGES = actionlint=1.7.12
$(TOOLS)/actionlint/ready: CONDA_PROGRAMS = actionlint
$(TOOLS)/node/ready: CONDA_PACKAGES = nodejs=22
$(TOOLS)/node/ready: CONDA_PROGRAMS = node npm
$(TOOLS)/editors/ready: CONDA_PACKAGES = nvim=0.12.2 code-server=4.114.0
$(TOOLS)/editors/ready: CONDA_PROGRAMS = nvim code-server

$(CONDA_TOOLS):
	@if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --root-prefix $(TOOLS)/mamba --prefix $(@D) --channel conda-forge $(CONDA_PACKAGES); \
	else mkdir -p $(@D)/bin; for name in $(CONDA_PROGRAMS); do \
		program=$$(command -v $$name) || { echo "Put $$name on PATH, or micromamba, which installs it." >&2; exit 1; }; \
		ln -sf "$$program" $(@D)/bin/; \
	done; fi
	@touch $@

# The tests scan only small files, so an unoptimised build, which is quicker to make, will do.
$(TOOLS)/cfn-guard/ready:
	cargo install --quiet --locked --debug --root $(@D) --target-dir $(@D)/build cfn-guard@3.2.1
	@rm -rf $(@D)/build
	@mkdir -p $(TOOLS)/bin
	@ln -sf $(@D)/bin/cfn-guard $(TOOLS)/bin/
	@touch $@
