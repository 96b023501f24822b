SLIDERS = {
    "type": "SLIDERS",
    "title": "Hull speed",
    "sliders": [{"name": "L", "label": "Waterline", "unit": "ft", "least": 0, "most": 100, "step": 1, "start": 24}],
    "outputs": [{"name": "v", "label": "Speed", "unit": "kn", "formula": "1.34 * sqrt(L)"}],
    "across": "L",
}
SORTING = {
    "type": "SORTING",
    "title": "Knot or sail?",
    "groups": [{"id": "knots", "text": "Knots"}, {"id": "sails", "text": "Sails"}],
    "cards": [
        {"text": "Bowline", "groupId": "knots"},
        {"text": "Clove hitch", "groupId": "knots"},
        {"text": "Jib", "groupId": "sails"},
    ],
}
SCENARIO = {
    "type": "SCENARIO",
    "title": "Fog ahead",
    "scenes": [
        {
            "text": "Fog closes in as you near the harbour.",
            "choices": [
                {"text": "Slow down", "to": "safe", "feedback": "Speed leaves no time to react."},
                {"text": "Hurry in", "to": "lost"},
            ],
        },
        {"id": "safe", "text": "You berth safely.", "score": 100},
        {"id": "lost", "text": "You run aground.", "score": 0},
    ],
}
