name: ooo-gate
description: Asks the Ouroboros supervisor before every tool call and model call.
# Hermes loads a bundled backend with no entry in the user's configuration.
kind: backend
