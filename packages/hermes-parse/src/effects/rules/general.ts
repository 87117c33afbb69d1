import {
  DESTROYS,
  DESTROYS_REMOTELY,
  DOWNLOADS,
  ERASES,
  FETCHES,
  INSTALLS,
  MUTATES,
  type Rule,
  rule,
  RUNS,
  WRITES,
} from '../rule.ts';

/** Rules that the readers apply in code, because they turn on more than a name. */
export const RULES = {
  command: rule('shell.command', 'Runs a shell command', RUNS),
  redirect: rule('shell.redirect', 'Redirects output into a file', WRITES),
  device: rule('shell.device', 'Writes straight to a disk', ERASES),
  socket: rule('shell.socket', "Connects through the shell's /dev/tcp", FETCHES),
  outputFlag: rule('shell.output-flag', 'Names an output file or folder', WRITES),
  urlArgument: rule('shell.url-argument', 'Hands a URL to a program', FETCHES),
  installer: rule('shell.installer', 'Pipes a download into an interpreter', INSTALLS),
  remoteShell: rule('shell.remote', 'Runs a command on another machine', FETCHES),
  copyFrom: rule('shell.copy-from', 'Copies files from another machine', DOWNLOADS),
  copyTo: rule('shell.copy-to', 'Copies files to another machine', MUTATES),
  mirror: rule('shell.mirror', 'Deletes what the source of a copy lacks', DESTROYS),
  install: rule('package.install', 'Installs or fetches a package', INSTALLS),

  unread: rule('code.unread', 'Can be run, but could not be read', RUNS),
  script: rule('code.script', 'Is a script for the agent to run', RUNS),
  sample: rule('code.sample', 'Is a code sample for the agent to run', RUNS),
  subprocess: rule('code.subprocess', 'Starts another program', RUNS),
  openForWriting: rule('code.open-for-writing', 'Opens a file for writing', WRITES),

  write: rule('file.write', 'Creates or changes a file or folder', WRITES),
  removeOwn: rule('file.remove-own', 'Removes a temporary, built or self-made file', WRITES),
  remove: rule('file.remove', 'Removes files that it did not make', ERASES),

  httpRead: rule('http.read', 'Reads from a URL', FETCHES),
  httpWrite: rule('http.write', 'Sends a request that changes something', MUTATES),
  httpDestroy: rule(
    'http.destroy',
    'Sends a request that deletes, merges or pays',
    DESTROYS_REMOTELY,
  ),
  mutation: rule('graphql.mutation', 'Sends a GraphQL mutation', MUTATES),
  deletion: rule('graphql.deletion', 'Sends a GraphQL mutation that deletes', DESTROYS_REMOTELY),
  sql: rule('sql.destroy', 'Drops, empties or deletes from a table', DESTROYS),

  serviceRead: rule('service.read', "Uses a service's client", FETCHES),
  serviceSave: rule('service.save', "Saves files with a service's client", DOWNLOADS),
  serviceChange: rule('service.change', "Changes something with a service's client", MUTATES),
  serviceDestroy: rule(
    'service.destroy',
    "Deletes, deploys, merges or pays with a service's client",
    DESTROYS_REMOTELY,
  ),
  verbSave: rule('verb.save', 'Has a subcommand that writes files', WRITES),
  verbChange: rule('verb.change', 'Has a subcommand that sends or changes something', MUTATES),
  verbDestroy: rule('verb.destroy', 'Has a subcommand that deletes, deploys or pays', DESTROYS),

  mcp: rule('tool.mcp', "Calls an MCP server's tool", ['mcp_call']),
  pluginTool: rule('tool.plugin', 'Calls a tool that Hermes does not ship', ['plugin_tool']),
  toolUrl: rule('tool.url', 'Has a Hermes tool fetch a URL', FETCHES),
  toolOutput: rule('tool.output', 'Has a Hermes tool write a file', WRITES),
  delivery: rule('tool.delivery', "Delivers a job's result to a chat platform", MUTATES),
  blueprint: rule('frontmatter.blueprint', 'Proposes a scheduled job', ['schedule']),
} as const satisfies Record<string, Rule>;
