import { words } from '../../../words.ts';

/** The top-level modules and packages that Hermes installs. */
export const HERMES_MODULES = words(`acp_adapter agent batch_runner cli cron gateway
  hermes_bootstrap hermes_cli hermes_constants hermes_logging hermes_state hermes_time mcp_serve
  model_tools plugins providers run_agent tools toolset_distributions toolsets
  trajectory_compressor tui_gateway utils`);
