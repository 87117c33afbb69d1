import { type HermesRelease, namesByRelease } from '../../home/releases.ts';

/** Hermes's own slash commands and their aliases. */
export const builtInCommands = namesByRelease({
  '0.19.0': `agents approve background blueprint branch browser bundles busy clear codex-runtime
    commands compress config copy cron curator debug deny fast footer goal handoff hatch help
    history image indicator insights journey kanban learn memory moa model new paste personality
    pet platform platforms plugins profile prompt queue quit reasoning redraw reload reload-mcp
    reload-skills restart resume retry rollback save sessions sethome skills skin snapshot start
    status statusbar steer stop subgoal subscription suggestions timestamps title tools toolsets
    topic topup undo update usage verbose version voice whoami yolo

    bg bp btw codex_runtime compact compose exit fork gateway generate-pet learning memory-graph q
    reload_mcp reload_skills reset sb set-home snap suggest tasks ts upgrade v`,
  '0.21.0': `-background approvals battery context ctx diff egress export focus hb heartbeat import
    init loop palette pause plan proactive refine review wake worktree`,
  '0.22.2': 'login s',
});

/** The slash command, without its slash, that Hermes makes of a name. It may be empty. */
export function commandSlug(name: string, { has }: HermesRelease): string {
  return name
    .toLowerCase()
    .replace(/[ _]/g, '-')
    .replace(has.unicodeCommands ? /[^\p{L}\p{N}-]/gu : /[^a-z0-9-]/g, '')
    .replace(/-{2,}/g, '-')
    .replace(/^-|-$/g, '');
}
