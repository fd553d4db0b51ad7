# The configuration of compose.yaml. docs/reference/configuration.md lists the keys.
external_url: http://127.0.0.1:8080
