"""The one door to models: the language-model gateway, the local encoders, and metering of both."""
