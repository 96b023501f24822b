import { Button } from "@radix-ui/themes";
import { Store } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { useHomes } from "../library/api";
import { complain } from "../studio/api";
import { CARD, Empty, MUTED } from "../studio/parts";
import { More } from "../study/parts";
import { call, formatMoney, joined, mutate, useAnswer, useList } from "./api";
import { useForm } from "./forms";
import { Orders } from "./Orders";
import { Line, Lines, Panel, Screen, Soft } from "./parts";

export type Offer = { courseId: string; title: string; sellerName: string; summary: string; amount: number; currency: string; accessDays: number | null; isOnSale: boolean; viewerHasAccess: boolean };
type Licence = { id: string; courseId: string; title: string; seats: number; seatsTaken: number; buyerName: string };

export const priceOf = (offer: Offer) => joined(offer.amount ? formatMoney(offer) : translate("catalogue.free"), offer.accessDays && translate("catalogue.days", { days: offer.accessDays }));

export function CataloguePage() {
  const [offers, licences, homes] = [useList<Offer>("Offers"), useAnswer<Licence[]>("OpenLicences"), useHomes()];
  const [[form, open], [placed, setPlaced], navigate] = [useForm(), useState(0), useNavigate()];
  const enter = (courseId: string) => navigate(`/courses/${courseId}/learn`);
  const buyers = [["", translate("catalogue.myself")], ...(homes ?? []).filter(({ viewerRole }) => viewerRole === "ADMIN").map(({ id, name }) => [id, name])];
  const verbOf = (offer: Offer) => (offer.amount ? translate("catalogue.order") : translate("catalogue.enrol"));
  function order(offer: Offer) {
    open({
      title: offer.title,
      hint: offer.amount ? translate("catalogue.orderHint", { price: formatMoney(offer) }) : priceOf(offer),
      action: verbOf(offer),
      fields: [{ name: "buyer", label: translate("catalogue.for"), options: buyers, isShown: () => buyers.length > 1 }, { name: "seats", kind: "number", label: translate("console.seats"), isShown: ({ buyer }) => !!buyer }],
      values: { seats: 10 },
      async save({ buyer, seats }) {
        const { status } = await mutate<{ status: string }>("PlaceOrder", { courseId: offer.courseId, organizationId: buyer || null, seats: buyer ? (seats ?? 0) : 1 });
        return buyer ? navigate(`/organizations/${buyer}/billing`) : status === "PAID" ? enter(offer.courseId) : setPlaced(placed + 1);
      },
    });
  }
  return (
    <Screen title={translate("catalogue.title")} hint={translate("catalogue.hint")}>
      {!!licences.value?.length && (
        <Panel title={translate("catalogue.licensed")}>
          <Lines>{licences.value.map((each) => <Line key={each.id} title={each.title} detail={joined(each.buyerName, translate("members.seats", { taken: each.seatsTaken, seats: each.seats }))}><Soft disabled={each.seatsTaken >= each.seats} onClick={() => call("TakeSeat", { id: each.id }).then(() => enter(each.courseId), complain)}>{translate("catalogue.take")}</Soft></Line>)}</Lines>
        </Panel>
      )}
      <Awaited fetched={offers}>
        {({ rows }) => !rows.length ? <Empty icon={Store} title={translate("catalogue.none")} hint={translate("catalogue.noneHint")} /> : (
          <div className="grid gap-4 sm:grid-cols-2">
            {rows.map((each) => (
              <article key={each.courseId} aria-label={each.title} className={`${CARD} flex min-w-0 flex-col gap-2 p-4`}>
                <div><h2 className="font-semibold wrap-anywhere">{each.title}</h2><p className={MUTED}>{each.sellerName}</p></div>
                <p className="flex-1 text-sm whitespace-pre-line wrap-anywhere">{each.summary}</p>
                <div className="flex flex-wrap items-center gap-2">
                  <span className="flex-1 text-sm font-medium">{priceOf(each)}</span>
                  {each.viewerHasAccess && <Soft onClick={() => enter(each.courseId)}>{translate("catalogue.open")}</Soft>}
                  {(!each.viewerHasAccess || !!each.accessDays || buyers.length > 1) && <Button onClick={() => order(each)}>{verbOf(each)}</Button>}
                </div>
              </article>
            ))}
          </div>
        )}
      </Awaited>
      <More pages={offers} />
      <Orders key={placed} side="BOUGHT" title={translate("catalogue.orders")} empty={translate("orders.none")} />
      {form}
    </Screen>
  );
}
