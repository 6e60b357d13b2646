@tool
extends EditorPlugin
## The nodes register themselves by class_name, so they work whether or not this is enabled.
