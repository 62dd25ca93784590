# Run it on a machine that is doing nothing else. It rewrites the figures of docs/performance.md and its chart.

.PHONY: bench

$(TOOLS)/bench/ready: benches/requirements.txt | $(TOOLS)/uv/ready
	$(UV) venv --quiet --clear --no-project --python $(ENV_PYTHON) $(@D)
	$(UV) pip install --quiet --python $(@D) --exclude-newer $(ENV_RELEASED_BEFORE) --requirement $<
	@touch $@

bench: $(TOOLS)/bench/ready $(TOOLS)/cfn-lint/ready $(TOOLS)/sam/ready ## Measure speed, memory and refusals beside the peers (PARTS; needs Linux and GNU time)
	$(TOOLS)/bench/bin/python benches/run.py $(PARTS)
