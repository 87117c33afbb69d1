import {
  DESTROYS,
  DESTROYS_REMOTELY,
  doubted,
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
import { DOUBTS } from '../scan/doubts.ts';

/** Rules that the readers apply in code, because they turn on more than a name. */
export const RULES = {
  command: rule('shell.command', 'Runs a shell command', RUNS),
  redirect: rule('shell.redirect', 'Redirects output into a file', WRITES),
  device: rule('shell.device', 'Writes straight to a disk', ERASES),
  socket: rule('shell.socket', "Connects through the shell's /dev/tcp", FETCHES),
  connect: rule('shell.connect', 'Opens a connection by hand', FETCHES),
  outputFlag: rule('shell.output-flag', 'Names an output file or folder', WRITES),
  editFlag: rule('shell.edit-flag', 'Asks a program to change files in place', WRITES),
  urlArgument: rule('shell.url-argument', 'Hands a URL to a program', FETCHES),
  installer: rule('shell.installer', 'Pipes a download into an interpreter', INSTALLS),
  remoteShell: rule('shell.remote', 'Runs a command on another machine', FETCHES),
  remoteChange: rule('shell.remote-change', 'Changes another machine through its shell', MUTATES),
  copyFrom: rule('shell.copy-from', 'Copies files from another machine', DOWNLOADS),
  copyTo: rule('shell.copy-to', 'Copies files to another machine', MUTATES),
  mirror: rule('shell.mirror', 'Deletes what the source of a copy lacks', DESTROYS),
  install: rule('package.install', 'Installs or fetches a package', INSTALLS),

  unread: rule('code.unread', 'Can be run, but could not be read', RUNS),
  script: rule('code.script', 'Is a script for the agent to run', RUNS),
  sample: rule('code.sample', 'Is a code sample for the agent to run', RUNS),
  subprocess: rule('code.subprocess', 'Starts another program', RUNS),
  saveAs: rule('code.save-as', "Hands a file's name to a method that saves or exports", WRITES),
  storeAddress: doubted(
    rule('code.store-address', 'Names an address in cloud storage', FETCHES),
    DOUBTS.verb,
  ),
  tracking: rule('code.tracking', 'Reports a training run to a hosted service', MUTATES),
  openForWriting: rule('code.open-for-writing', 'Opens a file for writing', WRITES),

  shownFile: doubted(
    rule('file.shown', 'Shows what to put in a file that it names', WRITES),
    DOUBTS.sample,
  ),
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
  httpErase: rule(
    'http.destroy-unsigned',
    'Sends such a request to a host that asks for no login',
    DESTROYS,
  ),
  mutation: rule('graphql.mutation', 'Sends a GraphQL mutation', MUTATES),
  deletion: rule('graphql.deletion', 'Sends a GraphQL mutation that deletes', DESTROYS_REMOTELY),
  sql: rule('sql.destroy', 'Drops or empties a table, or deletes or overwrites rows', DESTROYS),

  serviceRead: rule('service.read', "Uses a service's client", FETCHES),
  serviceSave: rule('service.save', "Saves files with a service's client", DOWNLOADS),
  serviceChange: rule('service.change', "Changes something with a service's client", MUTATES),
  serviceDestroy: rule(
    'service.destroy',
    "Deletes, deploys, merges or pays with a service's client",
    DESTROYS_REMOTELY,
  ),
  serviceAlter: rule(
    'service.alter',
    "Changes running infrastructure with its provider's client",
    DESTROYS_REMOTELY,
  ),
  operationRead: doubted(
    rule('operation.read', "Names a hosted service's API operation", FETCHES),
    DOUBTS.placeless,
  ),
  operationChange: doubted(
    rule('operation.change', 'Names an API operation that changes records, given a login', MUTATES),
    DOUBTS.placeless,
  ),
  operationDestroy: doubted(
    rule(
      'operation.destroy',
      'Names an API operation that deletes or pays, given a login',
      DESTROYS_REMOTELY,
    ),
    DOUBTS.placeless,
  ),
  key: doubted(
    rule('variable.service-key', 'Needs the key of a hosted service', FETCHES),
    DOUBTS.keyed,
  ),
  signIn: doubted(
    rule('verb.sign-in', 'Has a subcommand that signs in', FETCHES),
    DOUBTS.placeless,
  ),
  verbSave: rule('verb.save', 'Has a subcommand that writes files', WRITES),
  verbChange: rule('verb.change', 'Has a subcommand that sends or changes something', MUTATES),
  verbDestroy: rule('verb.destroy', 'Has a subcommand that deletes, deploys or pays', DESTROYS),

  mcp: rule('tool.mcp', "Calls an MCP server's tool", ['mcp_call']),
  mcpRead: rule('mcp.read', 'Calls an MCP tool of a hosted service', FETCHES),
  mcpChange: rule('mcp.change', 'Calls an MCP tool whose name sends or changes', MUTATES),
  mcpDestroy: rule(
    'mcp.destroy',
    'Calls an MCP tool whose name deletes, deploys or pays',
    DESTROYS_REMOTELY,
  ),
  pluginTool: rule('tool.plugin', 'Calls a tool that Hermes does not ship', ['plugin_tool']),
  connector: rule('tool.connector', 'Calls a tool of a hosted app', MUTATES),
  connectorDestroy: rule(
    'tool.connector-destroy',
    'Calls a tool of a hosted app whose name says that it deletes',
    DESTROYS_REMOTELY,
  ),
  toolUrl: rule('tool.url', 'Has a Hermes tool fetch a URL', FETCHES),
  toolOutput: rule('tool.output', 'Has a Hermes tool write a file', WRITES),
  delivery: rule('tool.delivery', "Delivers a job's result to a chat platform", MUTATES),
  blueprint: rule('frontmatter.blueprint', 'Proposes a scheduled job', ['schedule']),
  jobScript: rule('job.script', "Hermes runs the job's script", ['execute']),
  jobInterpreter: rule('job.interpreter', 'The job names the program that runs its script', [
    'execute',
  ]),
  botChat: rule('job.bot-chat', "Another Hermes is started to act on the job's result", [
    'delegate',
  ]),
  jobAddress: rule('job.address', 'Hermes contacts an address that the job names', ['network']),
} as const satisfies Record<string, Rule>;
