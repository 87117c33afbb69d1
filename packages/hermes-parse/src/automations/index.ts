export type { Automation, AutomationKind, Note, Trigger } from './automation.ts';
export type { ContextLink } from './context-flow.ts';
export { addressMask, maskRecipient } from './delivery/mask-addresses.ts';
export { describeRecipient, type Recipient } from './delivery/recipient.ts';
export {
  type AutomationOptions,
  inspectAutomations,
  type InspectedAutomation,
  type InspectedProfile,
  type Inventory,
} from './inspect-automations.ts';
export { UnreadableStoreError } from './json/json-file.ts';
export type { ReviewedFile, SkillLink } from './risk/workshop.ts';
export { type Forecast, upcomingRuns } from './schedule/forecast.ts';
export type { ScriptFile } from './script.ts';
