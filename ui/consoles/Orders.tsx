import { formatDate, translate } from "../browser/i18n";
import { call, formatMoney, joined, mutate, useList } from "./api";
import { useForm } from "./forms";
import { type Colour, doing, Line, Listing, Mark, Panel } from "./parts";

type Order = { id: string; createdAt: string; title: string; isLicence: boolean; seats: number; seatsTaken: number; amount: number; currency: string; status: string; invoiceNumber: string | null; endsAt: string | null; buyerName: string | null; buyerEmail: string | null; holders: { id: string; name: string }[] };

const COLOURS: Record<string, Colour> = { PENDING: "amber", PAID: "green" };

export function Orders({ side, id, title, empty, onChanged }: { side: "BOUGHT" | "SOLD" | "ALL"; id?: string; title: string; empty: string; onChanged?: () => void }) {
  const [orders, [form, open]] = [useList<Order>("Orders", { side, id }), useForm()];
  const reload = () => (onChanged?.(), orders.reload());
  const [record, free] = [translate("orders.record"), translate("orders.free")];
  const choicesFor = ({ id: orderId, status, isLicence, holders }: Order) => [
    side === "ALL" && status === "PENDING" && { label: record, run: () => open({ title: record, fields: [{ name: "invoiceNumber", label: translate("orders.invoice") }], save: (values) => mutate("RecordOrderPayment", { orderId, ...values }).then(reload) }) },
    side === "ALL" && status === "PAID" && doing(translate("orders.refund"), () => call("RefundOrder", { id: orderId }), reload, translate("orders.confirmRefund")),
    side !== "SOLD" && status === "PENDING" && doing(translate("orders.cancel"), () => call("CancelOrder", { id: orderId }), reload),
    side === "BOUGHT" && isLicence && !!holders.length && { label: free, run: () => open({ title: free, fields: [{ name: "userId", label: translate("usage.person"), options: holders.map((each) => [each.id, each.name]) }], save: (values) => mutate("FreeSeat", { orderId, ...values }).then(reload) }) },
  ];
  return (
    <Panel title={title}>
      <Listing of={orders} empty={empty}>
        {(each) => (
          <Line key={each.id} title={each.title} choices={choicesFor(each)} detail={joined(side === "ALL" && joined(each.buyerName, each.buyerEmail), formatDate(each.createdAt), formatMoney(each), each.invoiceNumber, each.endsAt && translate("console.until", { day: formatDate(each.endsAt) }), each.isLicence && translate("members.seats", { taken: each.seatsTaken, seats: each.seats }))}>
            <Mark colour={COLOURS[each.status]}>{translate(`orders.status.${each.status}`)}</Mark>
          </Line>
        )}
      </Listing>
      {form}
    </Panel>
  );
}
