from .people import add_npc, edit_npc, store_npc

__all__ = ["add_npc", "edit_npc", "store_npc"]
