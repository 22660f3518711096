export { Crowd, Member, type MemberState, type SendOptions } from './crowd.js';
export { FlowField, type FlowOptions } from './flow.js';
export {
  Grid,
  type CellValue,
  type EdgeTerrain,
  type GridOptions,
  type Link,
  type Rows,
  type Terrain,
} from './grid.js';
export { loadLevel, type Level, type LevelRoute } from './level.js';
export type { PhaserOptions, PhaserSource, PhaserTile } from './phaser.js';
export { Planner, type Plan, type PlanOptions, type PlanStatus, type Route } from './plan.js';
export { Range, type RangeOptions, type Reached, type Target } from './range.js';
export { memoryUsage } from './resource.js';
export { Search, type SearchNode, type SearchStep } from './search.js';
export * from './types.js';
export { Unit, type Explanation, type PrepareOptions, type UnitOptions } from './unit.js';
