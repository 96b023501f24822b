import { Button } from "@radix-ui/themes";
import { type ReactNode, useRef, useState } from "react";
import { useNavigate, useSearchParams } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { OpenSource } from "../richtext/types";
import { complain } from "../studio/api";
import { PAGE } from "../studio/parts";
import { addressOf, call, mutate } from "./api";
import { Debrief } from "./Debrief";
import { AuthorLobby, Back, StudentLobby } from "./Lobby";
import { Player } from "./Player";
import type { Attempt, Mode, Moment } from "./types";
import { Live } from "./Watching";

type Props = { courseId: string; isAuthor: boolean; onCite: OpenSource };

const begin = (sceneId: string, mode: Mode) => mutate<Attempt>("StartScene", { sceneId, mode });
const scrolling = (children: ReactNode) => <div className="min-h-0 flex-1 overflow-y-auto"><div className={`${PAGE} max-w-3xl`}>{children}</div></div>;

/** A practical before it starts, or one attempt: to play, to watch or to look back on. */
export function ScenePage({ courseId, isAuthor, onCite }: Props) {
  const [address, setAddress] = useSearchParams();
  const begun = useRef<Attempt>(undefined);
  const [attemptId, sceneId] = [address.get("attempt"), address.get("block") ?? ""];
  const start = (id: string, mode: Mode) => begin(id, mode).then((attempt) => ((begun.current = attempt), setAddress({ attempt: attempt.id })), complain);
  async function open() {
    const fresh = begun.current;
    begun.current = undefined;
    if (fresh?.id === attemptId) return fresh;
    const found = await call<Attempt>("ScenePlay", { id: attemptId });
    return found.isMine && !found.finishedAt && found.mode === "PRACTICE" ? begin(found.sceneId, found.mode) : found; // its clock has waited
  }
  if (attemptId) return <AttemptPage key={attemptId} courseId={courseId} open={open} onStart={start} onCite={onCite} />;
  const Lobby = isAuthor ? AuthorLobby : StudentLobby;
  return scrolling(<Lobby key={sceneId} courseId={courseId} sceneId={sceneId} onStart={(mode) => start(sceneId, mode)} />);
}

type AttemptProps = { courseId: string; open: () => Promise<Attempt>; onStart: (sceneId: string, mode: Mode) => void; onCite: OpenSource };

function AttemptPage({ courseId, open, onStart, onCite }: AttemptProps) {
  const [fetched, navigate] = [useFetched(open, []), useNavigate()];
  const [last, setLast] = useState<Moment>();
  if (!fetched.value) return scrolling(<Awaited fetched={fetched}>{() => null}</Awaited>);
  const attempt = { ...fetched.value, ...last };
  const { sceneId, mode, isMine, finishedAt } = attempt;
  const lobby = addressOf(courseId, { block: sceneId });
  if (isMine && !finishedAt) return <Player attempt={attempt} onLeave={() => navigate(lobby)} onEnded={setLast} onCite={onCite} />;
  return scrolling(
    <>
      <Back to={lobby}>{translate("scene.back")}</Back>
      {finishedAt ? (
        <Debrief attempt={attempt} onCite={onCite}>{isMine && mode !== "ASSESSED" && <Button onClick={() => onStart(sceneId, mode)}>{translate("quiz.again")}</Button>}</Debrief>
      ) : (
        <Live attempt={attempt} onEnded={setLast} />
      )}
    </>,
  );
}
