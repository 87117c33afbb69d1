export type { Automation } from './automation.ts';
export {
  type AutomationOptions,
  inspectAutomations,
  type InspectedAutomation,
  type Inventory,
} from './inspect-automations.ts';
export { UnreadableStoreError } from './json-store.ts';
export { upcomingRuns } from './schedule/forecast.ts';
