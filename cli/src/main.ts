#!/usr/bin/env node
import { Command } from 'commander';

const program = new Command('dod').description(
  'From an alert to its root cause, an approved fix and a check that it worked',
);

await program.parseAsync();
