"""Materials for the tests of generated questions and widgets."""

CELLS = """# Living cells

## Parts of a cell

A ribosome is a tiny structure that builds proteins from amino acids. The nucleus is the compartment that holds the
genetic material. A vacuole is a sac that stores water and dissolved salts. It can fill most of a plant cell.

A red blood cell survives for about 120 days in the human body. Robert Hooke described cork cells in 1665.
This made him famous. Figure 2 shows a slice of cork under 30 times magnification.

## Preparing a slide

Follow these steps:

1. Peel a thin layer from an onion.
2. Lay the layer flat on the glass.
3. Add a drop of iodine.
4. Lower the cover slip slowly.

Never touch the lens with your fingers. Use the lowest power at the start, because a wide view makes the sample easy to find.

A slide is ready for viewing when all of these hold:

- The sample is not folded.
- The stain has spread evenly.
- The glass is not wet underneath.
- The cover slip lies flat.

## Stains

| Stain | Colours | Shade |
|---|---|---|
| Iodine | Starch grains | Dark blue |
| Eosin | Cytoplasm | Pink |
| Safranin | Woody walls | Red |
"""

BOILER = """# Работа с котлом

## Основные понятия

Манометр — это прибор для измерения давления пара. Экономайзер — это теплообменник, подогревающий питательную воду.
Горелка — это устройство для сжигания топлива в топке. Он стоит слева от входа в котельную.

Предохранительный клапан проверяют не реже чем через 6 месяцев работы котла. Запрещается оставлять работающий котёл без
присмотра оператора. Перед розжигом топку проветривают, потому что скопившийся газ может взорваться от искры.

## Порядок пуска

1. Откройте вентиляцию.
2. Проверьте уровень воды.
3. Зажгите запальник.
4. Подайте топливо.
"""

HISTORY = """# The canal

## Building the canal

The canal company opened its first lock in 1794. Parliament approved the canal in 1788. A railway company bought the
canal in 1846. It closed in 1921.
"""

MOTION = """# Motion

## Kinetic energy

A moving body has the energy E = ½mv², where m is the mass in kilograms and v is the speed in metres per second.
"""
