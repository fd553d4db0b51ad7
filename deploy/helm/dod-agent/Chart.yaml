apiVersion: v2
name: dod-agent
description: "An on-call agent: from an alert to its root cause, an approved fix and a check that it worked"
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.27.0-0"
