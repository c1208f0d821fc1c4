package fold

// A hashSet holds values that are hashes already. Go's map would hash them
// again, which WebAssembly does slowly, for every record.
type hashSet struct {
	slots []uint64 // a power of two of them; 0 is empty
	count int
}

// slot returns where a hash is, or where it would go.
func (s *hashSet) slot(hash uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	// The keys of one record are consecutive, so they are spread first.
	for i := hash * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if slot := &s.slots[i&mask]; *slot == hash || *slot == 0 {
			return slot
		}
	}
}

func (s *hashSet) has(hash uint64) bool { return s.count > 0 && *s.slot(hash) != 0 }

// add reports whether the hash is new.
func (s *hashSet) add(hash uint64) bool {
	if 4*s.count >= 3*len(s.slots) {
		old := s.slots
		s.slots = make([]uint64, max(64, 2*len(old)))
		for _, kept := range old {
			if kept != 0 {
				*s.slot(kept) = kept
			}
		}
	}
	slot := s.slot(hash)
	if *slot != 0 {
		return false
	}
	*slot = hash
	s.count++
	return true
}
