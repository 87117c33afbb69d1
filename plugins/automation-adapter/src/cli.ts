#!/usr/bin/env node
import { runPlugin } from '@ouroboros-hermes/core';
import { plugin } from './plugin.ts';

await runPlugin(plugin);
