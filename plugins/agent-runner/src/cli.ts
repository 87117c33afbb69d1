#!/usr/bin/env node
import { answerIdleTick } from './service/idle-tick.ts';

if (!answerIdleTick(process.argv.slice(2))) await import('./main.ts');
