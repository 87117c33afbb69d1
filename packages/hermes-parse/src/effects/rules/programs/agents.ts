import { DOWNLOADS, ERASES, FETCHES, MUTATES, NOTHING, WRITES } from '../../rule.ts';
import { matching } from '../pattern-rule.ts';

export const AGENT_PROGRAMS = [
  matching(
    'hermes.look',
    "Only looks at Hermes's state",
    NOTHING,
    'hermes cron|gateway|webhook|memory list|status',
  ),
  matching('hermes.send', 'Sends a message through Hermes', MUTATES, 'hermes send', 'messaging'),
  matching('hermes.schedule', 'Schedules work in Hermes', ['schedule'], 'hermes cron|webhook *'),
  matching(
    'hermes.interrupt',
    "Stops or restarts Hermes's running gateway",
    ['serve_gateway', 'destructive'],
    'hermes gateway stop|restart',
  ),
  matching('hermes.gateway', "Starts Hermes's gateway", ['serve_gateway'], 'hermes gateway'),
  matching(
    'hermes.chat',
    'Starts another Hermes',
    ['delegate'],
    `hermes chat
     hermes -z|-q`,
  ),
  matching(
    'hermes.erase',
    "Deletes or overwrites Hermes's memory, sessions, profiles, skills or other records",
    ERASES,
    `hermes * delete*|prune|purge
     hermes memory reset
     hermes checkpoints clear*
     hermes skills|plugins|auth|vault remove|rm|uninstall
     hermes skills reset|repair-official --restore
     hermes kanban boards delete
     hermes kanban boards remove|rm --delete
     hermes uninstall|import`,
  ),
  matching(
    'hermes.configure',
    "Changes Hermes's configuration",
    WRITES,
    `hermes setup
     hermes config|mcp|tools|plugins|profile|memory set|edit|add|enable|disable|create|setup|migrate
     hermes mcp|fallback remove|rm|clear`,
  ),
  matching(
    'agent.configure',
    "Changes a coding agent's configuration",
    WRITES,
    'claude|codex|gemini mcp|config add|set',
  ),
  matching(
    'agent.look',
    "Only looks at a coding agent's set-up",
    NOTHING,
    `claude|codex|gemini|opencode plugin|mcp|config|extensions list|get
     claude plugin marketplace list`,
  ),
  matching(
    'agent.coding',
    'Has a coding agent edit files, using a hosted model',
    DOWNLOADS,
    'claude|codex|gemini|aider|opencode|openhands|cursor-agent|goose|amp|qwen|copilot',
  ),
  matching(
    'agent.model',
    'Asks a hosted model, or downloads one',
    FETCHES,
    `llm|openai
     ollama pull|run
     vllm serve`,
  ),
  matching(
    'agent.mcp',
    "Calls an MCP server's tool",
    ['mcp_call'],
    'mcporter|mcp|mcp-cli|fastmcp call',
  ),
];
