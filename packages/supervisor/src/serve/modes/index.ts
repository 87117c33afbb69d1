import { chat } from './chat.ts';
import { check } from './check.ts';
import { gateway } from './gateway.ts';
import { turn } from './turn.ts';

export const MODES = { turn, chat, gateway, check };

export type ModeName = keyof typeof MODES;
