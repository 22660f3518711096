import * as c from './api.js';
import * as is from './check.js';
import type { Grid } from './grid.js';
import { created, Handle, intWriter, put, readList, withScratch } from './memory.js';
import { checkGoals, GOAL, ORIGIN, putQuery } from './query.js';
import { Resource } from './resource.js';
import type { Cell, CellSize, Goal, GoalOptions, MoveKind, Place, Point, Pose } from './types.js';
import { checkUnit, type Unit } from './unit.js';
import type * as words from './words.js';

export interface SendOptions extends GoalOptions {
  /** Settles nearby if the goal is taken or is a wall. A squad needs this, or a `range`. */
  nearest?: boolean;
}

/** One that is `aside` has made way for another, and will return. One that is `stuck` keeps trying. */
export type MemberState = Exclude<words.fp_member_state, 'absent'>;

const SEND = { ...GOAL, nearest: is.flag };
const MEMBER = { team: is.integer, speed: is.number(c.FP_MIN_SPEED) };

/** Units that move at once and never collide. The grid may be edited between ticks.
 * `grid.crowd()` makes one. */
export class Crowd extends Resource {
  readonly grid: Grid;
  /** @internal */ readonly handle: Handle;
  /** @internal */ readonly byNumber = new Map<number, Member>();

  /** @internal */
  constructor(grid: Grid) {
    super();
    this.grid = grid;
    this.weigh(grid, 16);
    const crowd = created((at) => {
      c.fp_crowd_create(grid.handle.pointer, at);
    });
    this.handle = new Handle('crowd', crowd, c.fp_crowd_destroy, [grid.handle]).ownedBy(this);
  }

  dispose(): void {
    this.handle.free();
    this.byNumber.clear();
    this.ballast = undefined;
  }

  /** In the order in which they were added. */
  get members(): Member[] {
    return [...this.byNumber.values()];
  }

  /** Adds an idle member. Throws if it has no room, or the unit has `turnRun` or `points`. */
  add(unit: Unit, place: Place, options?: { team?: number; speed?: number }): Member {
    const pose = is.pose(place, 'place', this.grid);
    const settings = is.options(MEMBER, options, 'add', this.grid);
    const member = new Member(this, checkUnit(unit, 'unit', this.grid), pose);
    this.byNumber.set(member.handle.pointer, member);
    return Object.assign(member, settings);
  }

  /** Gives members a goal, in place of any that they have. */
  send(members: Iterable<Member>, goal: Goal, options?: SendOptions): void {
    const query = {
      start: ORIGIN,
      goals: checkGoals(goal, this.grid),
      options: is.options(SEND, options, 'send', this.grid),
    };
    const numbers = is
      .items(members, 'members')
      .map((member, i) =>
        member instanceof Member && member.crowd === this
          ? member.number
          : is.refuse(member, `members[${i}]`, 'a member of this crowd'),
      );
    withScratch(() => {
      c.fp_crowd_send(this.handle.pointer, put(intWriter, numbers), numbers.length, putQuery(query));
    });
  }

  /** Moves every member on; call it at a fixed rate. With a smaller budget than the default, 15,000
   * steps or some 2 ms, members wait longer before they set off. */
  tick(budget: number = c.FP_CROWD_BUDGET): void {
    c.fp_crowd_tick(this.handle.pointer, is.whole(0, Number.MAX_SAFE_INTEGER)(budget, 'budget'));
  }

  /** A member that is on any cell of a block, or moving over one. Ask before you close a gate. */
  memberAt(topLeft: Cell, width = 1, height = 1): Member | null {
    const side = is.whole(1, c.FP_MAX_SIDE);
    const block = [is.anyCell(topLeft, 'topLeft'), side(width, 'width'), side(height, 'height')] as const;
    return this.byNumber.get(c.fp_crowd_member_in(this.handle.pointer, ...block)) ?? null;
  }
}

// Apart from the constructor, so that the closure cannot hold on to the member.
function remover(crowd: number) {
  return (member: number) => {
    c.fp_crowd_remove(crowd, member);
  };
}

/** `crowd.add()` makes one. It stays until it is removed, and then throws if it is used. */
export class Member {
  readonly crowd: Crowd;
  readonly unit: Unit;
  /** @internal Its pointer is the member's number. */ readonly handle: Handle;

  /** @internal */
  constructor(crowd: Crowd, unit: Unit, pose: Pose) {
    const { pointer } = crowd.handle;
    this.crowd = crowd;
    this.unit = unit;
    const number = created((at) => {
      c.fp_crowd_add(pointer, unit.handle.pointer, pose, at);
    });
    this.handle = new Handle('member', number, remover(pointer), [crowd.handle, unit.handle]);
  }

  get state(): MemberState {
    return this.now.state as MemberState;
  }

  /** Its move in the last tick, of which `progress` is done, up to 1. If it stood still, `from` is `to`. */
  get move(): { kind: MoveKind; from: Pose; to: Pose; progress: number } {
    const { move, from, to, ticks, ticksDone } = this.now;
    return { kind: move, from, to, progress: ticksDone / ticks };
  }

  /** If it is stuck behind other members, one of them. */
  get blocker(): Member | null {
    return this.crowd.byNumber.get(this.now.blocker) ?? null;
  }

  /** At rest, a member makes way for its own team only. Default 0. */
  get team(): number {
    return this.now.team;
  }

  set team(team: number) {
    c.fp_crowd_set_team(this.crowd.handle.pointer, this.number, MEMBER.team(team, 'team'));
  }

  /** In straight steps a tick, on terrain of cost 1. Default 1. A move takes whole ticks. */
  get speed(): number {
    return this.now.speed;
  }

  set speed(speed: number) {
    c.fp_crowd_set_speed(this.crowd.handle.pointer, this.number, MEMBER.speed(speed, 'speed'));
  }

  /** Where to draw it, part of the way through its move. */
  toPoint(size: CellSize): Point {
    const checked = is.cellSize(size);
    const { from, to, progress } = this.move;
    const [a, b] = [from, to].map((pose) => c.fp_pose_to_point(this.unit.shared[0].pointer, checked, pose));
    return { x: a.x + (b.x - a.x) * progress, y: a.y + (b.y - a.y) * progress };
  }

  /** The poses that it has booked, from `move.to` on. Any tick may change them. */
  path(): Pose[] {
    return readList(c.fp_pose_reader, (at, room) => c.fp_crowd_path(this.crowd.handle.pointer, this.number, at, room));
  }

  send(goal: Goal, options?: SendOptions): void {
    this.crowd.send([this], goal, options);
  }

  /** It ends the move that it is making, and is idle there. */
  stop(): void {
    c.fp_crowd_stop(this.crowd.handle.pointer, this.number);
  }

  remove(): void {
    if (!this.handle.isFreed) {
      this.crowd.byNumber.delete(this.number);
      this.handle.free();
    }
  }

  /** @internal */
  get number(): number {
    if (this.handle.isFreed) {
      throw new TypeError('this member has been removed, or its crowd disposed of');
    }
    return this.handle.pointer;
  }

  /** @internal */
  private get now(): c.fp_member {
    return c.fp_crowd_member(this.crowd.handle.pointer, this.number);
  }
}
