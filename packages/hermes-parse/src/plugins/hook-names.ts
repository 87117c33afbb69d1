import { words } from '../words.ts';

/** The events that a plugin's hook or a shell hook can attach to. */
export const HOOK_NAMES = words(`api_request_error kanban_task_blocked kanban_task_claimed
  kanban_task_completed on_session_end on_session_finalize on_session_reset on_session_start
  post_api_request post_approval_response post_llm_call post_tool_call pre_api_request
  pre_approval_request pre_gateway_dispatch pre_llm_call pre_tool_call pre_verify subagent_start
  subagent_stop transform_llm_output transform_terminal_output transform_tool_result`);
