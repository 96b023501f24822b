import { Button, Popover } from "@radix-ui/themes";
import { Award, Bell as BellIcon, BookOpen, Bot, CalendarClock, Megaphone, MessageCircle, PenLine } from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import { Link } from "react-router";

import { request, subscribe } from "../browser/graphql";
import { formatMoment, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { complain } from "../studio/api";
import { Empty, Loading, Notice } from "../studio/parts";
import operations from "./operations.graphql?raw";

type News = { id: string; kind: string; text: string; place: string; path: string; isRead: boolean; createdAt: string };

const ICONS: Record<string, typeof Award> = { ANNOUNCEMENT: Megaphone, ASSIGNMENT: CalendarClock, DUE_SOON: CalendarClock, NEW_VERSION: BookOpen, LESSONS_BUILT: BookOpen, GRADE_REVIEWED: PenLine, CERTIFICATE: Award, AGENT_FINISHED: Bot, LIBRARY_SHARED: BookOpen };

// One subscription for the tab, however often the frame is drawn again.
let unread = 0;
let isFollowing = false;
const listeners = new Set<() => void>();

function follow(listener: () => void) {
  if (!isFollowing) subscribe<number>(operations, "UnreadNotifications", {}, (count) => ((unread = count), listeners.forEach((each) => each())));
  isFollowing = true;
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function Bell() {
  const [count, [isOpen, setOpen]] = [useSyncExternalStore(follow, () => unread, () => 0), useState(false)];
  const label = count ? translate("notifications.unread", { count }) : translate("notifications.title");
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger>
        <button type="button" data-bell aria-label={label} title={label} className="relative grid size-10 shrink-0 cursor-pointer place-items-center rounded-lg text-(--gray-11) hover:bg-(--gray-a3)">
          <BellIcon size={18} />
          {count > 0 && <span aria-hidden className="absolute top-0.5 right-0 min-w-4 rounded-full bg-(--accent-9) px-1 text-[0.625rem] leading-4 font-semibold text-white">{count > 9 ? "9+" : count}</span>}
        </button>
      </Popover.Trigger>
      <Popover.Content aria-label={translate("notifications.title")} width="24rem" maxWidth="calc(100vw - 1.25rem)" maxHeight="min(32rem, 80dvh)" className="p-0!">
        <Centre count={count} onLeave={() => setOpen(false)} />
      </Popover.Content>
    </Popover.Root>
  );
}

function Centre({ count, onLeave }: { count: number; onLeave: () => void }) {
  const { value, error, more, reload } = usePages((after) => request<Page<News>>(operations, "Notifications", { after }), [count]);
  const open = ({ id, isRead }: News) => (onLeave(), isRead || request(operations, "MarkNotificationRead", { id }).catch(complain));
  return (
    <>
      <div className="flex min-h-12 flex-wrap items-center justify-between gap-x-3 border-b border-(--gray-4) px-4 py-1">
        <h2 className="text-sm font-semibold">{translate("notifications.title")}</h2>
        {count > 0 && <Button size="1" variant="soft" color="gray" onClick={() => request(operations, "MarkAllNotificationsRead", {}).catch(complain)}>{translate("notifications.markAll")}</Button>}
      </div>
      {error && <div className="p-3"><Notice colour="red">{error.message}<Button variant="soft" onClick={reload}>{translate("common.retry")}</Button></Notice></div>}
      {!value && !error && <Loading />}
      {value?.rows.length === 0 && <Empty icon={BellIcon} title={translate("notifications.none")} hint={translate("notifications.noneHint")} />}
      <ul className="p-1.5 empty:hidden">{value?.rows.map((each) => <Entry key={each.id} news={each} onOpen={() => open(each)} />)}</ul>
      {value?.hasMore && <div className="flex justify-center pb-3"><Button variant="soft" color="gray" onClick={more}>{translate("common.showEarlier")}</Button></div>}
    </>
  );
}

function Entry({ news, onOpen }: { news: News; onOpen: () => void }) {
  const Icon = ICONS[news.kind] ?? MessageCircle;
  return (
    <li>
      <Link to={news.path} onClick={onOpen} className="flex items-start gap-3 rounded-lg p-2.5 hover:bg-(--gray-a3)">
        <span className="grid size-8 shrink-0 place-items-center rounded-lg bg-(--accent-3) text-(--accent-11)"><Icon size={16} /></span>
        <span className="min-w-0 flex-1 wrap-anywhere">
          <span className={`block text-sm ${news.isRead ? "" : "font-medium"}`}>{news.text}</span>
          <span className="block text-xs text-(--gray-11)">{news.place} · {formatMoment(news.createdAt)}</span>
        </span>
        {!news.isRead && <span role="img" aria-label={translate("notifications.new")} className="mt-1.5 size-2 shrink-0 rounded-full bg-(--accent-9)" />}
      </Link>
    </li>
  );
}
