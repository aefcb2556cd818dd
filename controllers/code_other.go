//go:build !linux

package controllers

func releaseCode() {}
