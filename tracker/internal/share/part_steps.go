package share

import (
	"slices"

	"taskreplay/tracker/internal/replay"
)

// Which steps of a session are in its part.

// chooseSteps keeps the steps of the chapters that wrote a line. It leaves out those of a subagent that another
// chapter started, unless that subagent wrote a line too.
func (p *part) chooseSteps(wrote map[int]bool) {
	for _, prompt := range p.session.Prompts {
		for step := prompt.Step; step <= p.whole.Chapters[prompt.Number-1].Last; step++ {
			p.kept[step] = true
		}
	}
	authors := map[int32]bool{0: true}
	for step := range wrote {
		authors[p.whole.Steps[step-1].Agent] = true
	}
	for i, s := range p.whole.Steps {
		if !authors[s.Agent] && p.isElsewhere(p.whole.Agents[s.Agent-1].Step) {
			p.kept[i+1] = false
		}
	}
	p.dropNewsOfOtherJobs()
}

// dropNewsOfOtherJobs leaves out the steps that may report on a job of another chapter. Only a job's first and last
// steps are known to be its own, so once such a job has begun, all other news of jobs is left out.
func (p *part) dropNewsOfOtherJobs() {
	own, firstOther := map[int]bool{}, len(p.whole.Steps)
	for _, job := range p.whole.Jobs {
		// A job that is first heard of when it ends can have begun anywhere.
		if p.kept[job.Started] && (job.Started != job.Ended || !p.followsOtherChapter(job.Started)) {
			own[job.Started], own[job.Ended] = true, true
		} else {
			firstOther = min(firstOther, job.Started-1)
		}
	}
	for step := firstOther + 1; step <= len(p.whole.Steps); step++ {
		if p.whole.Steps[step-1].Kind == replay.JobStep && !own[step] {
			p.kept[step] = false
		}
	}
}

// followsOtherChapter reports whether a chapter that stays behind began before a step.
func (p *part) followsOtherChapter(step int) bool {
	own, _ := slices.BinarySearchFunc(p.session.Prompts, step+1, func(o replay.SessionPrompt, step int) int {
		return o.Step - step
	})
	return own <= p.whole.ChapterAt(step)
}

// isElsewhere reports whether a step stays behind. Step 0 is one that is not known, and may be in any chapter.
func (p *part) isElsewhere(step int) bool { return !p.kept[step] && (step > 0 || !p.hasEveryChapter()) }

// addSteps adds the steps that are kept, and their subagents.
func (p *part) addSteps() {
	numbers := map[int32]int32{0: 0}
	for i, s := range p.whole.Steps[:len(p.own.Steps)] {
		if !p.kept[i+1] {
			continue
		}
		if _, known := numbers[s.Agent]; !known {
			agent := p.whole.Agents[s.Agent-1]
			if p.isElsewhere(agent.Step) {
				agent = replay.Agent{ID: agent.ID}
			}
			p.own.Agents = append(p.own.Agents, agent)
			numbers[s.Agent] = int32(len(p.own.Agents))
		}
		// A compaction sums up all that came before it, and a message can be a late answer to any of that.
		switch s.Agent = numbers[s.Agent]; {
		case s.Kind == replay.CompactionStep && p.followsOtherChapter(i+1):
			p.bare[i+1] = true
		case s.Kind == replay.MessageStep && s.Agent == 0 && p.followsOtherChapter(i+1):
			s.Title, p.bare[i+1] = "A message that is not shared", true
		}
		p.own.Steps[i] = s
	}
}
