#!/usr/bin/env node
import { createRequire } from 'node:module';
import type * as IdleTick from './idle-tick.ts';

const [command, action, ...flags] = process.argv.slice(2);
const idleTick = () => createRequire(import.meta.url)('./idle-tick.cjs') as typeof IdleTick;
const isAnswered = command === 'schedule' && action === 'tick' && (await idleTick().answer(flags));
if (!isAnswered) await import('./main.ts');
