import { namesByRelease } from '../home/releases.ts';

/** The events that a plugin's hook, a shell hook or an outbound hook can attach to. */
export const hookNames = namesByRelease({
  '0.19.0': `api_request_error kanban_task_blocked kanban_task_claimed kanban_task_completed
    on_session_end on_session_finalize on_session_reset on_session_start post_api_request
    post_approval_response post_llm_call post_tool_call pre_api_request pre_approval_request
    pre_gateway_dispatch pre_llm_call pre_tool_call pre_verify subagent_start subagent_stop
    transform_llm_output transform_terminal_output transform_tool_result`,
  '0.21.0': `gateway_platform_event on_interim_message on_kanban_dispatch_tick
    on_kanban_task_updated on_kanban_worker_exited on_kanban_worker_spawned
    on_kanban_worker_stale_claim on_skill_lifecycle on_stream_delta on_stream_end on_stream_start
    pre_command pre_transcription transform_api_error_classification`,
  '0.22.2': `agent_loop_stopped on_human_input_request on_human_input_resolved
    on_room_member_activity post_auxiliary_call post_gateway_admission pre_auxiliary_call`,
});
