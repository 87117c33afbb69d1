/** Hermes's own slash commands, then their aliases. */
export const BUILT_IN_COMMANDS: ReadonlySet<string> = new Set(
  `agents approve background blueprint branch browser bundles busy clear codex-runtime commands
  compress config copy cron curator debug deny fast footer goal handoff hatch help history image
  indicator insights journey kanban learn memory moa model new paste personality pet platform
  platforms plugins profile prompt queue quit reasoning redraw reload reload-mcp reload-skills
  restart resume retry rollback save sessions sethome skills skin snapshot start status statusbar
  steer stop subgoal subscription suggestions timestamps title tools toolsets topic topup undo
  update usage verbose version voice whoami yolo

  bg bp btw codex_runtime compact compose exit fork gateway generate-pet learning memory-graph q
  reload_mcp reload_skills reset sb set-home snap suggest tasks ts upgrade v`.split(/\s+/),
);

/** The slash command, without its slash, that Hermes makes of a name. It may be empty. */
export function commandSlug(name: string): string {
  return name
    .toLowerCase()
    .replace(/[ _]/g, '-')
    .replace(/[^a-z0-9-]/g, '')
    .replace(/-{2,}/g, '-')
    .replace(/^-|-$/g, '');
}
