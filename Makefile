# Everything but `install` uses the dev profile, so that nothing is compiled twice.
LOOP := $(or $(CARGO_TARGET_DIR),target)/debug/loop

.PHONY: demo test lint install
.NOTPARALLEL:

# Installs what is missing, then shows a broken checkout being caught, repaired and proved.
demo:
	scripts/setup.sh
	cargo build --locked -p loop-cli
	$(LOOP) setup
	$(LOOP) demo

test: lint
	cargo build --locked --workspace --all-targets
	$(LOOP) setup
	scripts/test-models.sh
	scripts/test-rust.sh
	scripts/test-python.sh

lint:
	scripts/setup.sh --dev
	scripts/lint.sh

# Puts an optimised `loop` in Cargo's bin folder.
install:
	scripts/setup.sh
	cargo install --locked --path loop-cli
	"$${CARGO_INSTALL_ROOT:-$${CARGO_HOME:-$$HOME/.cargo}}/bin/loop" setup
