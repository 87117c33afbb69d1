import { chatMode } from './chat.ts';
import { checkMode } from './check.ts';
import { gatewayMode } from './gateway.ts';
import { turnMode } from './turn.ts';

export const MODES = { turn: turnMode, chat: chatMode, gateway: gatewayMode, check: checkMode };

export type ModeName = keyof typeof MODES;
