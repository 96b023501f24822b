import { useEffect, useRef, useState } from "react";

import type { ApiError } from "../browser/graphql";
import { translate } from "../browser/i18n";
import { call, mutate } from "./api";
import type { Action, Attempt, Hint, Moment, News, Offer, Point } from "./types";
import { centreOf, gazeAt, Walker } from "./walker";

export type Told = News & { key: number; at: number };
export type Play = ReturnType<typeof usePlay>;

const SYNC_MS = 400;
const RETRY_MS = 1500;
const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Which way someone faced is not stored, so on coming back they face the middle of their room. */
function walkerFor({ stage, view, sequence }: Attempt) {
  const [walker, [x, , z]] = [new Walker(stage, view.position), centreOf(stage.rooms.find(({ id }) => id === view.roomId)!.box)];
  if (sequence) walker.yaw = Math.atan2(walker.at[0] - x, walker.at[1] - z);
  return walker;
}

/** Actions go to the server one at a time and in order. One that is lost on the way is sent again, and counts once. */
export function usePlay(first: Attempt) {
  const [walker] = useState(() => walkerFor(first));
  const [now, setNow] = useState({ moment: first as Moment, heardAt: Date.now() });
  const [told, setTold] = useState<Told[]>(() => first.news.map((each, at) => ({ ...each, key: -1 - at, at: Date.now() })));
  const [hint, setHint] = useState<Hint>();
  const [isOffline, setOffline] = useState(false);
  const own = useRef({ moment: first as Moment, queue: Promise.resolve(), waiting: 0, count: 0, isGone: false }).current;

  function tell(...news: News[]) {
    const fresh = news.filter(({ type }) => type !== "walk").map((each) => ({ ...each, key: own.count++, at: Date.now() }));
    if (fresh.length) setTold((old) => [...old, ...fresh].slice(-100));
  }

  function take(moment: Moment) {
    if (moment.view.steps.filter((each) => each.isDone).length !== own.moment.view.steps.filter((each) => each.isDone).length) setHint(undefined);
    own.moment = moment;
    setNow({ moment, heardAt: Date.now() });
    tell(...moment.news);
    return moment;
  }

  async function send(action: Action): Promise<Moment | undefined> {
    while (!own.isGone && !own.moment.finishedAt) {
      try {
        const moment = await mutate<Moment>("ActInScene", { attemptId: first.id, action, sequence: own.moment.sequence + 1 });
        return (setOffline(false), take(moment));
      } catch (thrown) {
        const { code, field, message } = thrown as ApiError;
        setOffline(code === "OFFLINE");
        if (code === "OFFLINE" || code === "RATE_LIMITED") await pause(RETRY_MS);
        else {
          tell({ type: "refusal", text: message });
          if (field !== "action" || action.type === "wait") take(await call<Attempt>("ScenePlay", { id: first.id }));
          return void (await walker.follow([own.moment.view.position]));
        }
      }
    }
  }

  async function sync() {
    if (!walker.hasStrayed) return;
    const to = walker.at;
    walker.hasStrayed = false;
    const [x, z] = (await send({ type: "teleport", to }))?.view.position ?? to;
    if (Math.hypot(x - to[0], z - to[1]) > 0.5) await walker.follow([[x, z]]); // a rule stopped them on the way
  }

  async function perform(action: Action) {
    const moment = await send(action);
    const path = moment?.news.find(({ type }) => type === "walk")?.path;
    if (moment && path) await walker.follow(path, gazeAt(first.stage, moment.view, action.target));
    if (moment && action.type === "pick" && !walker.hasStrayed) walker.lookAhead();
    return moment;
  }

  function inTurn(work: () => Promise<unknown>) {
    own.waiting++;
    const after = own.queue.then(sync).then(work).catch((error: Error) => tell({ type: "refusal", text: error.message }));
    return (own.queue = after.then(() => void own.waiting--));
  }

  async function attempt({ action, label }: Offer) {
    const fresh = () => own.moment.offers.find((each) => JSON.stringify(each.action) === JSON.stringify(action));
    const approach = fresh()?.approach;
    if (!fresh() || (approach && !(await perform(approach)))) return;
    const moment = await perform(action);
    const name = first.stage.things.find(({ id }) => id === action.target)?.name;
    if (moment && !moment.news.length) tell({ type: "echo", text: name ? `${label}: ${name}` : label });
  }

  const fetchHint = () => call<Hint>("SceneHint", { attemptId: first.id });

  async function showMe() {
    const { actions } = await fetchHint();
    setHint({ actions, step: null }); // its thing is marked, with no card in the way
    if (!actions.length) tell({ type: "refusal", text: translate("scene.noWay") });
    for (const action of actions) {
      const gaze = gazeAt(first.stage, own.moment.view, action.target);
      if (walker.glides && gaze && action.type !== "walk") await Promise.all([walker.follow([walker.at], gaze), pause(700)]);
      if (!(await perform(action))) return;
    }
  }

  useEffect(() => {
    own.isGone = false;
    const timer = setInterval(() => walker.hasStrayed && !own.waiting && inTurn(async () => {}), SYNC_MS);
    return () => void (clearInterval(timer), (own.isGone = true));
  }, []);

  useEffect(() => {
    const { wakesIn } = now.moment;
    const timer = wakesIn === null ? undefined : setTimeout(() => inTurn(() => send({ type: "wait" })), 1000 * wakesIn + 100);
    return () => clearTimeout(timer);
  }, [now]);

  return {
    ...now,
    layout: first.stage,
    walker,
    told,
    hint,
    isOffline,
    isCoached: first.mode !== "ASSESSED",
    choose: (offer: Offer) => inTurn(() => attempt(offer)),
    walkTo: (to: Point) => inTurn(() => perform({ type: "walk", to })),
    visit: (target: string) => inTurn(() => perform({ type: "walk", target })),
    askHint: () => inTurn(() => fetchHint().then(setHint)),
    closeHint: () => setHint(undefined),
    showMe: () => inTurn(showMe),
    finish: () => inTurn(async () => take(await call<Moment>("FinishScene", { id: first.id }))),
  };
}

export const wordsOf = ({ type, text }: News) => (type === "early" ? translate("scene.early") : text);
